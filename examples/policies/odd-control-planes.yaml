id: odd-control-planes
severity: warning
summary: Several control planes are an odd number, behind an endpoint that is none of them.
when: size(cluster.nodes.filter(n, "control-plane" in n.roles)) > 1
require: >
  size(cluster.nodes.filter(n, "control-plane" in n.roles)) % 2 == 1 &&
  cluster.endpoints.exists(e, !cluster.nodes.exists(n, "control-plane" in n.roles && e.address in n.addresses))
message: >
  {size(cluster.nodes.filter(n, "control-plane" in n.roles))} control planes:
  there must be an odd number, behind a VIP or a balancer
help: use three or five, and give the endpoint an address of its own
examples:
  bad:
    cluster.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: shop}
      spec:
        hosts:
          - {name: cp1, address: 192.168.5.11}
          - {name: cp2, address: 192.168.5.12}
          - {name: cp3, address: 192.168.5.13}
        roleGroups: {etcd: [cp1], control-plane: [cp1, cp2], worker: [cp3]}
        controlPlaneEndpoint: {domain: api.shop.example, address: 192.168.5.100}
  good:
    cluster.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: shop}
      spec:
        hosts:
          - {name: cp1, address: 192.168.5.11}
          - {name: cp2, address: 192.168.5.12}
          - {name: cp3, address: 192.168.5.13}
        roleGroups: {etcd: [cp1], control-plane: [cp1, cp2, cp3], worker: [cp3]}
        controlPlaneEndpoint: {domain: api.shop.example, address: 192.168.5.100}
