id: lb-pool-outside-node-subnet
severity: warning
check: pools.off_link

summary: A layer-2 pool is off the nodes' network.
why: |
  Only neighbours on the same link ask for an address by ARP, so nothing reaches the Services.
  The link is a stated node network; with none, only a pool in another private block than every
  node is reported.

  A pool that is announced by BGP, or on interfaces that are picked out, may be anywhere.
  Nothing is said if a node has an interface whose address is not stated.
fix: |
  Use free addresses on the nodes' network, or announce the pool by BGP.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: InitConfiguration
      localAPIEndpoint: {advertiseAddress: 192.168.10.11}
      ---
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    pool.yaml: |
      apiVersion: metallb.io/v1beta1
      kind: IPAddressPool
      metadata: {name: lan}
      spec:
        addresses: [172.16.1.240-172.16.1.250]
      ---
      apiVersion: metallb.io/v1beta1
      kind: L2Advertisement
      metadata: {name: lan}
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: InitConfiguration
      localAPIEndpoint: {advertiseAddress: 192.168.10.11}
      ---
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    pool.yaml: |
      apiVersion: metallb.io/v1beta1
      kind: IPAddressPool
      metadata: {name: lan}
      spec:
        addresses: [192.168.10.240-192.168.10.250]
      ---
      apiVersion: metallb.io/v1beta1
      kind: L2Advertisement
      metadata: {name: lan}
