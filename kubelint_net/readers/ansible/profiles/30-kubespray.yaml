# kubernetes-sigs/kubespray
name: Kubespray
recognise:
  variables: [kube_pods_subnet, kube_network_plugin, kube_network_node_prefix,
    kube_service_addresses, loadbalancer_apiserver, kube_vip_address]
  groups: [[kube_control_plane, kube_node], [kube-master, kube-node, etcd]]
roles:
  control-plane: [kube_control_plane, kube-master]
  worker: [kube_node, kube-node]
  etcd: [etcd]
derived-groups:
  k8s_cluster: [kube_control_plane, kube_node, kube-master, kube-node, calico_rr]
defaults:
  kube_pods_subnet: 10.233.64.0/18
  kube_service_addresses: 10.233.0.0/18
  ipv4_stack: "true"
  dns_mode: coredns
  enable_nodelocaldns: "true"
  nodelocaldns_ip: 169.254.25.10
node:
  name: [inventory_hostname]
  address: [ip]
  address6: [ip6]
pod-network: [defined kube_network_plugin, not kube_network_plugin in cni none]
ranges:
  - {role: pod, value: kube_pods_subnet, when: ipv4_stack, refuses-host-bits: true}
  - {role: service, value: kube_service_addresses, when: ipv4_stack, refuses-host-bits: true}
  - role: pod
    value: kube_pods_subnet_ipv6
    when: ipv6_stack enable_dual_stack_networks
    refuses-host-bits: true
  - role: service
    value: kube_service_addresses_ipv6
    when: ipv6_stack enable_dual_stack_networks
    refuses-host-bits: true
dns:
  when: dns_mode in coredns coredns_dual kubedns
  offset: 3
  server: skydns_server
  cache: {value: nodelocaldns_ip, when: enable_nodelocaldns}
endpoint:
  when: defined loadbalancer_apiserver.address loadbalancer_apiserver.port
  name: apiserver_loadbalancer_domain_name
  address: loadbalancer_apiserver.address
  port: loadbalancer_apiserver.port
vips:
  - value: kube_vip_address
    owner: kube-vip
    when: [kube_vip_enabled, kube_vip_controlplane_enabled]
    on-link: kube_vip_arp_enabled
    interface: kube_vip_interface
