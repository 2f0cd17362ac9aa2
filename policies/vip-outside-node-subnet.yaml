id: vip-outside-node-subnet
severity: error
check: vips.off_link

summary: A virtual IP is not on the network of the machines that hold it.
why: |
  keepalived, and kube-vip in ARP mode, claim an address by answering ARP for it, which only works
  on the subnet of the machines that hold it. Traffic for an address on another network goes to the
  router, and no node can join. Often the VIP is still the one from the installer's sample.

  When no file gives a netmask, the VIP is compared with those machines' addresses. Another private
  block is an error. The same block with fewer than 16 leading bits in common is a warning, and
  anything closer stays quiet. So do external balancers, addresses announced by BGP, and machines
  known only by a name or a public address.
fix: |
  Choose an unused address in those machines' subnet, outside any DHCP pool. If the subnet is wider
  than the linter takes it to be, state it as `node-networks` in .kubelint-net.yaml.
examples:
  bad:
    config.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: lab}
      spec:
        hosts:
          - {name: node1, address: 192.168.10.11}
        roleGroups:
          etcd: [node1]
          control-plane: [node1]
          worker: [node1]
        controlPlaneEndpoint:
          domain: api.corp.example
          internalLoadbalancer: kube-vip
          address: 172.16.90.100
  good:
    config.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: lab}
      spec:
        hosts:
          - {name: node1, address: 192.168.10.11}
        roleGroups:
          etcd: [node1]
          control-plane: [node1]
          worker: [node1]
        controlPlaneEndpoint:
          domain: api.corp.example
          internalLoadbalancer: kube-vip
          address: 192.168.10.100
