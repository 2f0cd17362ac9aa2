id: node-ip-mismatch
severity: error
check: nodes.foreign_identity

summary: A node's own file names another node's address or name.
why: |
  The file was copied from the other node and not edited. A program cannot bind an address that
  its machine lacks, and a kube-proxy with another node's name serves that node's local
  endpoints.

  The node is known by a numbered folder or file name, such as `node2/`. Its own addresses come
  from its network config, a list of hosts or its kubelet.
fix: |
  Put in the node's own address or name.
examples:
  bad:
    node1/kubelet: |
      KUBELET_HOSTNAME="--hostname-override=node1"
    node2/kubelet: |
      KUBELET_HOSTNAME="--hostname-override=node2"
    node2/proxy: |
      KUBE_PROXY_ARGS="--hostname-override=node1"
  good:
    node1/kubelet: |
      KUBELET_HOSTNAME="--hostname-override=node1"
    node2/kubelet: |
      KUBELET_HOSTNAME="--hostname-override=node2"
    node2/proxy: |
      KUBE_PROXY_ARGS="--hostname-override=node2"
