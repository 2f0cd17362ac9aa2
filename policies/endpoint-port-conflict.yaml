id: endpoint-port-conflict
severity: error
check: ports.conflict

summary: A balancer and the API server bind the same address and port.
why: |
  Whichever starts second exits. The two may share a port if each binds its own address.

  They are taken to be on one machine only where the files show it: one node's folder, a folder
  named for the control plane, a loopback backend, or a host in both groups of an inventory.
fix: |
  Move the balancer, and the endpoint with it, to another port such as 8443.
examples:
  bad:
    master1/kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    master1/haproxy.cfg: |
      listen kube-api
        bind *:6443
        server cp1 192.168.10.11:6443
        server cp2 192.168.10.12:6443
  good:
    master1/kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    master1/haproxy.cfg: |
      listen kube-api
        bind *:8443
        server cp1 192.168.10.11:6443
        server cp2 192.168.10.12:6443
