id: reserved-cidr
severity: error
check: address_space.reserved

summary: A pod or service range lies in loopback, link-local or multicast space.
why: |
  No node routes such addresses to another, and the API server refuses them as the endpoints of
  a Service. A Docker bridge in link-local space is harmless, and is not reported.
fix: |
  Use a private range. The finding offers a free one of the same size.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 224.1.0.0/16
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
