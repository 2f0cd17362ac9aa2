id: cluster-ip-conflict
severity: error
check: services.conflict

summary: A Service asks for a clusterIP that is not free.
why: |
  The API server refuses an address that another Service holds, and the first and last of the range.
  The second, such as 10.96.0.1, belongs to its own `kubernetes` Service. The DNS Service that an
  installer makes counts too.

  Addresses that end in .0 or .255 inside the range are usable. Two files for one Service are
  alternatives, not a conflict.
fix: |
  Choose another address, or leave `clusterIP` out.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    web.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec:
        clusterIP: 10.96.0.1
        ports: [{port: 80}]
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    web.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec:
        clusterIP: 10.96.0.80
        ports: [{port: 80}]
