id: strict-arp-required
severity: error
check: arp.strict_arp

summary: IPVS runs without strict ARP where addresses are announced by ARP.
why: |
  Under IPVS every node holds every Service's address, and answers ARP requests for it. So
  traffic for a load balancer goes to the wrong node, and Kubespray stops before it installs
  MetalLB or kube-vip. A control-plane VIP alone is reported only if the installer refuses it.
fix: |
  Set `ipvs.strictARP: true` in kube-proxy's config, or `kube_proxy_strict_arp: true` in Kubespray.
  Or use another proxy mode.
examples:
  bad:
    inventory.ini: |
      [kube_control_plane]
      cp1 ip=192.168.10.11

      [etcd]
      cp1

      [kube_node]
      worker1 ip=192.168.10.21
    group_vars/k8s_cluster.yml: |
      kube_network_plugin: calico
      metallb_enabled: true
      kube_proxy_strict_arp: false
  good:
    inventory.ini: |
      [kube_control_plane]
      cp1 ip=192.168.10.11

      [etcd]
      cp1

      [kube_node]
      worker1 ip=192.168.10.21
    group_vars/k8s_cluster.yml: |
      kube_network_plugin: calico
      metallb_enabled: true
      kube_proxy_strict_arp: true
