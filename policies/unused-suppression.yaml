id: unused-suppression
severity: note

summary: An ignore comment silences nothing.
why: |
  A comment that has outlived its finding will hide the next real one, and one with a misspelt
  rule id never worked. Comments for rules that are turned off or not selected are left alone.
fix: |
  Remove the comment, or correct its rule id.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16  # kubelint-net: ignore[cidr-overlap] until we renumber
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
