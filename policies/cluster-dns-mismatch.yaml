id: cluster-dns-mismatch
severity: error
check: dns.address_mismatch

summary: A kubelet gives pods a DNS address where nothing listens.
why: |
  The kubelet writes this address into each pod's resolv.conf without testing it. Nodes are Ready
  and pods run, but their lookups time out. It typically follows a change of the service range that
  left the kubelet's value behind.

  The address of a DNS Service or of a node-local cache, such as 169.254.20.10, stays quiet. It
  need not be the tenth of the range: that is kubeadm's choice, and KubeKey and Kubespray use the
  third.
fix: |
  Set `clusterDNS` or `--cluster-dns` to the DNS Service's address, which the finding gives.
  Restart the kubelet and recreate its pods, since they keep the resolv.conf they started with.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        serviceSubnet: 10.32.0.0/16
      ---
      apiVersion: kubelet.config.k8s.io/v1beta1
      kind: KubeletConfiguration
      clusterDNS: [10.96.0.10]
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        serviceSubnet: 10.32.0.0/16
      ---
      apiVersion: kubelet.config.k8s.io/v1beta1
      kind: KubeletConfiguration
      clusterDNS: [10.32.0.10]
