# kubeop/k8s, with its keys from before and after they were renamed.
name: kubeop
recognise:
  variables: [kubernetes.podSubnet, kubernetes.serviceSubnet, kubernetes.pods_subnet,
    kubernetes.service_addresses, loadbalance.ip]
roles:
  control-plane: [master]
  worker: [worker]
  etcd: [etcd]
  balancer: [haproxy]
node:
  name: [hostname]
  address: [inventory_hostname]
ranges:
  - {role: pod, value: [kubernetes.podSubnet, kubernetes.pods_subnet], refuses-host-bits: true}
  - role: service
    value: [kubernetes.serviceSubnet, kubernetes.service_addresses]
    refuses-host-bits: true
  - {role: pod, value: kubernetes.pods_subnet_ipv6, when: kubernetes.ipv6_stack}
  - {role: service, value: kubernetes.service_addresses_ipv6, when: kubernetes.ipv6_stack}
dns:
  offset: 10
  cache: {value: nodelocaldns.ip, when: not nodelocaldns.enabled in false no}
endpoint:
  address: loadbalance.ip
  port: loadbalance.port
vips:
  - value: loadbalance.ip
    owner: keepalived
    on-link: group haproxy
    holders: [haproxy]
    may-be-skipped: true  # by --skip-tags
    samples: [172.16.90.100, 10.44.105.100]
