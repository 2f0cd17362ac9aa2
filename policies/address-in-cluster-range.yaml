id: address-in-cluster-range
severity: warning
check: overlaps.addresses

summary: A node, VIP or endpoint address lies inside the pod or service range.
why: |
  The cluster hands out these ranges as its own. Once a pod block or a Service covers the address,
  traffic for the machine goes there instead. That may take months or never happen, so this is a
  warning, and an error only where the tool refuses the address.

  All the addresses inside one range make one finding. A range that no file states still counts:
  KubeKey and Kubespray take theirs from 10.233.0.0/17.
fix: |
  Move the pod or service range to a block that no machine uses, in every file that states it. With
  the service range, move each fixed `clusterIP` and the kubelets' `clusterDNS` too. Do it before
  installing, because the ranges of a running cluster are hard to change.

  Cilium's own pool is set by the Helm value `ipam.operator.clusterPoolIPv4PodCIDRList`.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: InitConfiguration
      localAPIEndpoint:
        advertiseAddress: 192.168.10.11
      ---
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 192.168.0.0/16
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: InitConfiguration
      localAPIEndpoint:
        advertiseAddress: 192.168.10.11
      ---
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
