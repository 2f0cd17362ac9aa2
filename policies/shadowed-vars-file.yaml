id: shadowed-vars-file
severity: warning

summary: A variables file with network values is never loaded.
why: |
  For each group or host, Ansible loads only the first of `NAME` (a file or a folder), `NAME.yml`,
  `NAME.yaml` and `NAME.json`, and says nothing of the others. A file that is not loaded is reported
  if one of its network values differs from the one in force.
fix: |
  Move its variables into the file or folder that is loaded, and delete it. Where both set a
  variable, keep only the value that you mean.
examples:
  bad:
    inventory.ini: |
      [kube_control_plane]
      cp1 ip=192.168.10.11

      [etcd]
      cp1

      [kube_node]
      worker1 ip=192.168.10.21
    group_vars/all/network.yml: |
      kube_pods_subnet: 10.233.64.0/18
    group_vars/all.yml: |
      kube_pods_subnet: 10.244.0.0/16
  good:
    inventory.ini: |
      [kube_control_plane]
      cp1 ip=192.168.10.11

      [etcd]
      cp1

      [kube_node]
      worker1 ip=192.168.10.21
    group_vars/all/network.yml: |
      kube_pods_subnet: 10.244.0.0/16
