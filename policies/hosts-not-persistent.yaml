id: hosts-not-persistent
severity: error
check: hosts_file.not_persistent

summary: cloud-init erases the endpoint's name from /etc/hosts at every boot.
why: |
  With `manage_etc_hosts: true`, cloud-init rebuilds /etc/hosts from a template each time the
  machine starts. The installer's line for the endpoint is lost, so a cluster that installed
  cleanly cannot find its API server after a reboot. For a name outside `.local`, which DNS might
  serve, this is a warning.

  Appending the line in `runcmd` or `bootcmd` does not help, nor does KubeKey's `nodeEtcHosts`. A
  drop-in under cloud.cfg.d cannot switch off what user-data switches on.
fix: |
  Set `manage_etc_hosts` to `localhost` or `false` in the file that turns it on. Or add the
  endpoint to the template in /etc/cloud/templates: hosts.debian.tmpl on Debian and Ubuntu,
  hosts.redhat.tmpl on RHEL and its relatives.
examples:
  bad:
    config.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: lab}
      spec:
        hosts:
          - {name: node1, address: 192.168.10.11}
        roleGroups:
          etcd: [node1]
          control-plane: [node1]
          worker: [node1]
        controlPlaneEndpoint:
          domain: lb.kubesphere.local
          address: 192.168.10.100
    user-data: |
      #cloud-config
      manage_etc_hosts: true
  good:
    config.yaml: |
      apiVersion: kubekey.kubesphere.io/v1alpha2
      kind: Cluster
      metadata: {name: lab}
      spec:
        hosts:
          - {name: node1, address: 192.168.10.11}
        roleGroups:
          etcd: [node1]
          control-plane: [node1]
          worker: [node1]
        controlPlaneEndpoint:
          domain: lb.kubesphere.local
          address: 192.168.10.100
    user-data: |
      #cloud-config
      manage_etc_hosts: localhost
