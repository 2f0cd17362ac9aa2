id: advertise-unroutable
severity: warning
check: endpoint.unroutable

summary: Other machines are told to dial 0.0.0.0 or a loopback address.
why: |
  An advertised address is handed to other machines, and on each of them 0.0.0.0 or 127.0.0.1 means
  that machine itself. Nodes then fail to reach the API server, or etcd members fail to reach each
  other. For etcd's client URL this is a note, since few clients dial what etcd advertises.

  Listening on 0.0.0.0 stays quiet. So do kubeadm's `advertiseAddress: 0.0.0.0`, which asks it to
  detect the address, and a lone etcd member whose peer URL is localhost.
fix: |
  Advertise an address or a name that the other machines can reach. The listen address can stay.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      controlPlaneEndpoint: 0.0.0.0:6443
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      controlPlaneEndpoint: 192.168.10.100:6443
