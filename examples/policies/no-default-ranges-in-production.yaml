id: no-default-ranges-in-production
severity: error
summary: Production states its ranges, since defaults collide once clusters are peered.
when: cluster.name.matches("(^|[^a-z])prod(uction)?($|[^a-z])")
for-each: cluster.ranges.filter(r, r.role in ["pod", "service"])
require: "!item.default"
message: "the {item.role} range {item.cidr} is {item.owner}'s default"
help: state a range of this cluster's own
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      clusterName: prod
      networking: {podSubnet: 10.140.0.0/16}
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      clusterName: prod
      networking: {podSubnet: 10.140.0.0/16, serviceSubnet: 10.141.0.0/16}
