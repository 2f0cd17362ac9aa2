id: ranges-from-company-block
severity: error
summary: Pod and service ranges come from the block that the network team routes.
for-each: cluster.ranges.filter(r, r.role in ["pod", "service"] && cidr(r.cidr).family() == 4)
require: cidr("10.128.0.0/9").containsCIDR(item.cidr)
message: "{item.role} range {item.cidr} is outside 10.128.0.0/9"
help: ask the network team for a range
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking: {podSubnet: 10.40.0.0/16, serviceSubnet: 10.141.0.0/16}
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking: {podSubnet: 10.140.0.0/16, serviceSubnet: 10.141.0.0/16}
