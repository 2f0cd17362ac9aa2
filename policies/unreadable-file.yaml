id: unreadable-file
severity: error

summary: A cluster file cannot be read, so nothing in it was checked.
why: |
  The file cannot be opened, its bytes are not text, or it is past a limit such as 100 levels of
  nesting. Any mistake in it would otherwise pass unseen. The other files are still checked, but
  nothing that this one might hold is reported as missing.

  Vaulted and encrypted files stay quiet, and so do files that belong to other programs.
fix: |
  Make the file readable and keep it within the linter's limits. To leave it unchecked, list it
  under `exclude` in .kubelint-net.yaml.

  The limits are 16 MiB, 100 levels of nesting, 100,000 hosts in an inventory range and, outside
  YAML and JSON, 250,000 characters on a line.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet:
          [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[
          [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[
          ]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
          ]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
