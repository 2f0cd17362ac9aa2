id: ip-family-mismatch
severity: error
check: families.mismatch

summary: IPv4 and IPv6 do not pair up across ranges and nodes.
why: |
  A Service leads only to pods of its own family, and the API server exits unless its address is
  of the first service range's family. A list of ranges holds at most one of each family.
  Dual-stack pods with single-stack Services are fine.
fix: |
  Use one family throughout. Or give the pod range and the service range one of each, with the
  nodes' family first: `10.244.0.0/16,fd00:10:244::/56`.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: fd00:10:244::/56
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
