id: endpoint-port-mismatch
severity: error
check: ports.mismatch

summary: An endpoint or a join address has a port that nothing serves.
why: |
  The client waits and times out. It is reported only for a host whose ports the files show: a
  control plane, a balancer's address, or the cluster's own endpoint. An endpoint on a control
  plane's address is a warning, since a balancer that is not in the project may listen there.
fix: |
  Use the port of the API server, or of the balancer in front of it.
examples:
  bad:
    init.sh: |
      kubeadm init --apiserver-advertise-address=192.168.10.11
    join.sh: |
      kubeadm join 192.168.10.11:8443 --token "$TOKEN"
  good:
    init.sh: |
      kubeadm init --apiserver-advertise-address=192.168.10.11
    join.sh: |
      kubeadm join 192.168.10.11:6443 --token "$TOKEN"
