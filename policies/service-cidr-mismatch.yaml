id: service-cidr-mismatch
severity: error
check: agreement.service_ranges

summary: Components or nodes disagree on the service range.
why: |
  The API server allocates Service addresses from this range, and the controller manager keeps pod
  blocks out of it. If they disagree, the wrong addresses are protected. If two API servers
  disagree, whether a Service is accepted depends on which of them answers.

  Separate clusters in one repository may each have a range of their own.
fix: |
  Use the same range on every API server and controller manager of the cluster.
examples:
  bad:
    etc/kubernetes/apiserver: |
      KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range=10.254.0.0/16"
    etc/kubernetes/controller-manager: |
      KUBE_CONTROLLER_MANAGER_ARGS="--service-cluster-ip-range=10.96.0.0/16"
  good:
    etc/kubernetes/apiserver: |
      KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range=10.254.0.0/16"
    etc/kubernetes/controller-manager: |
      KUBE_CONTROLLER_MANAGER_ARGS="--service-cluster-ip-range=10.254.0.0/16"
