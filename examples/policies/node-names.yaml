id: node-names
severity: warning
summary: A node is named for its site, its role and a number.
for-each: cluster.nodes
require: item.name.matches("^[a-z]{3}-(cp|worker|etcd|lb)-[0-9]{2}$")
message: "the node name {item.name} does not follow the scheme"
help: name it like ams-worker-01
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: InitConfiguration
      nodeRegistration: {name: master1}
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: InitConfiguration
      nodeRegistration: {name: ams-cp-01}
