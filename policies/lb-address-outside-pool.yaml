id: lb-address-outside-pool
severity: warning
check: pools.request_outside

summary: A Service asks for an address that is in no pool.
why: |
  Its external address stays pending. `spec.loadBalancerIP` and the annotations of MetalLB and
  Cilium are read. Nothing is said where a pool is unknown, or where kube-vip serves Services,
  since it announces any address.
fix: |
  Ask for an address in a pool, or widen one.
examples:
  bad:
    pool.yaml: |
      apiVersion: metallb.io/v1beta1
      kind: IPAddressPool
      metadata: {name: lan}
      spec:
        addresses: [192.168.10.240-192.168.10.250]
    web.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec:
        type: LoadBalancer
        loadBalancerIP: 192.168.10.200
  good:
    pool.yaml: |
      apiVersion: metallb.io/v1beta1
      kind: IPAddressPool
      metadata: {name: lan}
      spec:
        addresses: [192.168.10.240-192.168.10.250]
    web.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: web}
      spec:
        type: LoadBalancer
        loadBalancerIP: 192.168.10.241
