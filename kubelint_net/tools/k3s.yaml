name: k3s
sources: https://github.com/k3s-io/k3s/blob/master/pkg/cli/server/server.go
docs:
  title: k3s, RKE2
  reads: >-
    `config.yaml` with the drop-ins directly in `config.yaml.d`, and install commands, with the
    defaults; `kubelet-arg` and the other components' network flags
  does-not-read: >-
    Which file `kubelet-arg: config=` names
flags:
  switches: [cluster-init, docker, disable-network-policy, disable-kube-proxy, no-flannel, with-node-id,
    disable-cloud-controller, disable-helm-controller, embedded-registry, flannel-external-ip,
    flannel-ipv6-masq, secrets-encryption]
  lists: [cluster-cidr, service-cidr, cluster-dns, tls-san, disable, node-ip, node-external-ip,
    cni, kubelet-arg, kube-proxy-arg, kube-controller-manager-arg, kube-controller-arg, kube-apiserver-arg]
  aliases: {s: server}
hook: installers.k3s.handed.read
readers:
  - function: installers.k3s.command.read
    shown-as: shell script
    stage: load
    takes: [command]
    programs: "k3s|rke2|sh|bash"
    markers: [k3s, rke2]
    in-scripts: '(?i:get\.|install_)(?i:k3s|rke2)|(?:k3s|rke2)(?:[-_]|/\S*)install|K3S_URL'
    started-as:
      program: "k3s|rke2"
      before: "server|agent|--(?!version)"
  - function: installers.k3s.config.read
    shown-as: k3s and RKE2
    takes: [data]
    markers: [cluster-cidr, service-cidr, cluster-init, tls-san, node-ip, node-name, "server: ",
      kubelet-arg, kube-controller-manager-arg, kube-apiserver-arg, cluster-dns, cluster-domain,
      flannel-backend, flannel-iface, "cni:", write-kubeconfig-mode]
    reads-objects: false
