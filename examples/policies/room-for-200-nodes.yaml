id: room-for-200-nodes
severity: warning
summary: The pod range has a block for each of 200 nodes.
check: sizes.pod_range
params: {nodes: 200}
help: with a /24 for each node, use a /16
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking: {podSubnet: 10.140.0.0/18}
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking: {podSubnet: 10.140.0.0/16}
