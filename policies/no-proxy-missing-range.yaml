id: no-proxy-missing-range
severity: warning
check: proxies.proxied_ranges

summary: NO_PROXY leaves out the cluster's own ranges.
why: |
  A runtime passes its proxy on to the CNI plugins, which then send their requests for the API
  server's Service to the proxy. A kubelet or API server does the same with requests for pods. A
  wider range in NO_PROXY is enough; `10.*` is not, since Go takes no such wildcard.
fix: |
  Add the pod and service ranges to NO_PROXY.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    containerd.service.d/http-proxy.conf: |
      [Service]
      Environment="HTTPS_PROXY=http://proxy.corp.example:3128"
      Environment="NO_PROXY=localhost,127.0.0.1"
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
    containerd.service.d/http-proxy.conf: |
      [Service]
      Environment="HTTPS_PROXY=http://proxy.corp.example:3128"
      Environment="NO_PROXY=localhost,127.0.0.1,10.96.0.0/12,10.244.0.0/16"
