id: cidr-host-bits
severity: warning

summary: A range does not start on its boundary.
why: |
  Most components clear the extra bits without a word, so 10.244.5.0/16 runs as 10.244.0.0/16. That
  is seldom what the author had in mind, and often the prefix length is the real mistake. Where the
  tool refuses such a range, as Kubespray does, the finding is an error.

  Docker's `--bip` and flannel's `FLANNEL_SUBNET` name a gateway together with its prefix, and stay
  quiet.
fix: |
  Write the range's first address, which the finding gives, or lengthen the prefix.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.5.0/16
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
