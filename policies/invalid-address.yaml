id: invalid-address
severity: error

summary: An address, range or endpoint is malformed.
why: |
  Some tools refuse the value when they start. Others pass it on to a component that fails much
  later: kubeadm takes the endpoint `192.168.10.300` for a host name. A name where only an IP
  address will do is reported too.

  Templates and placeholders, such as `{{ pod_cidr }}` or `$DNS_SERVER_IP`, are unknown values and
  stay quiet.
fix: |
  Write the form that the setting takes: an address (192.168.10.11), a range (10.244.0.0/16), or a
  host and port (api.corp.example:6443, [fd00::1]:6443).
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
