# kubernetes-retired/contrib. It shares kube_service_addresses with Kubespray, so it is tried first.
name: contrib
recognise:
  variables: [flannel_prefix, flannel_host_prefix, kube_master_api_port, master_cluster_hostname]
roles:
  control-plane: [masters]
  worker: [nodes]
  etcd: [etcd]
defaults:
  kube_service_addresses: 10.254.0.0/16
  flannel_subnet: 172.16.0.0
  flannel_prefix: "12"
  networking: flannel
node:
  name: [inventory_hostname]
pod-network: defined flannel_subnet
ranges:
  - {role: pod, value: flannel_subnet, prefix: flannel_prefix, when: networking in flannel}
  - {role: service, value: kube_service_addresses, refuses-host-bits: true}
dns:
  offset: 10
  server: dns_server
