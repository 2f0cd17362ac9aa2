id: unknown-host
severity: error

summary: A role or group names a host that is not defined.
why: |
  KubeKey stops. Its ranges drop zero padding, so `node[01:03]` looks for `node1`.

  Ansible takes the name for a new host with no address. That is a warning, and is reported only
  where the inventory defines every other host, with its address, before the groups name them.
fix: |
  Correct the name, or define the host.
examples:
  bad:
    config.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: lab}
      spec:
        hosts:
        - {name: cp1, address: 192.168.10.11}
        - {name: worker1, address: 192.168.10.21}
        roleGroups: {etcd: [cp1], control-plane: [cp1], worker: [worker01]}
        controlPlaneEndpoint: {domain: api.corp.example, address: 192.168.10.11}
  good:
    config.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: lab}
      spec:
        hosts:
        - {name: cp1, address: 192.168.10.11}
        - {name: worker1, address: 192.168.10.21}
        roleGroups: {etcd: [cp1], control-plane: [cp1], worker: [worker1]}
        controlPlaneEndpoint: {domain: api.corp.example, address: 192.168.10.11}
