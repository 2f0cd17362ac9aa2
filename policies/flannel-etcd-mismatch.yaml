id: flannel-etcd-mismatch
severity: error
check: leases.config_not_found

summary: flanneld looks for its config where it is not.
why: |
  It retries for ever, and Docker waits for it. The config is written under another prefix, or
  with the other version of etcd's API (flannel reads v2 up to v0.17 and v3 after), or flanneld
  dials an address that etcd does not listen on. The API is judged only where a script names
  flannel's release.
fix: |
  Use one prefix in every node's file and in the command that writes the config, and have etcd
  listen where the nodes dial.
examples:
  bad:
    sysconfig/flanneld: |
      FLANNEL_ETCD_ENDPOINTS="http://192.168.10.11:2379"
      FLANNEL_ETCD_PREFIX="/atomic.io/network"
    setup.sh: |
      etcdctl set /coreos.com/network/config '{"Network": "10.244.0.0/16"}'
  good:
    sysconfig/flanneld: |
      FLANNEL_ETCD_ENDPOINTS="http://192.168.10.11:2379"
      FLANNEL_ETCD_PREFIX="/atomic.io/network"
    setup.sh: |
      etcdctl set /atomic.io/network/config '{"Network": "10.244.0.0/16"}'
