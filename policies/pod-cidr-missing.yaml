id: pod-cidr-missing
severity: error
check: sizes.pod_range_missing

summary: The cluster has no pod range, though its pod network needs one.
why: |
  flannel in Kubernetes mode takes each node's addresses from the block that the controller
  manager gives it. kubeadm has no default pod range, so without one no node gets a block, and
  flannel exits.

  A pod network with its own pools needs no range, and neither does flannel with etcd.
fix: |
  Set kubeadm's `podSubnet` or `--pod-network-cidr` to flannel's network.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        serviceSubnet: 10.96.0.0/12
    kube-flannel.yml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: kube-flannel-cfg, namespace: kube-flannel}
      data:
        net-conf.json: |
          {"Network": "10.244.0.0/16", "Backend": {"Type": "vxlan"}}
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        serviceSubnet: 10.96.0.0/12
        podSubnet: 10.244.0.0/16
    kube-flannel.yml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: kube-flannel-cfg, namespace: kube-flannel}
      data:
        net-conf.json: |
          {"Network": "10.244.0.0/16", "Backend": {"Type": "vxlan"}}
