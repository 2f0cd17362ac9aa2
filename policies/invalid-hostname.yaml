id: invalid-hostname
severity: error

summary: A node has a name that Kubernetes or the installer will not match.
why: |
  A node's name is a DNS name: letters, digits, hyphens and dots. With an underscore it cannot
  register. The kubelet lowers capitals by itself, which is harmless under kubeadm; KubeKey and
  Kubespray then look for a node that does not exist.
fix: |
  Use lower-case letters, digits and hyphens. Rename the host in every role and group that lists it.
examples:
  bad:
    kubelet: |
      KUBELET_HOSTNAME="--hostname-override=worker_1"
  good:
    kubelet: |
      KUBELET_HOSTNAME="--hostname-override=worker-1"
