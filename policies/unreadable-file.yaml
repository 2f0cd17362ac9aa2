id: unreadable-file
severity: error

summary: A cluster file cannot be read, so nothing in it was checked.
why: |
  The file cannot be opened, its bytes are not text, or it is past a limit such as 100 levels of
  nesting. Any mistake in it would otherwise pass unseen. The other files are still checked, but
  nothing that this one might hold is reported as missing.

  Vaulted and encrypted files stay quiet, and so do files that belong to other programs.
fix: |
  Make the file readable, save it as UTF-8, or flatten the nesting, as the finding says.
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
