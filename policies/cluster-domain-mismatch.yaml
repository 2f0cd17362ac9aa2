id: cluster-domain-mismatch
severity: error
check: domains.mismatch

summary: The kubelet and the DNS server disagree on the cluster domain.
why: |
  Pods search one domain and the server answers under another, so `web` and `web.shop` do not
  resolve. An installer gives its domain to both, unless a kubelet config, a flag or a Corefile
  says otherwise. Any one of a Corefile's zones is enough, and a last dot does not count.
fix: |
  Use one domain in the installer (kubeadm's `dnsDomain`), the kubelet (`clusterDomain` or
  `--cluster-domain`) and the Corefile's `kubernetes` line.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        dnsDomain: corp.internal
      ---
      apiVersion: kubelet.config.k8s.io/v1beta1
      kind: KubeletConfiguration
      clusterDomain: cluster.local
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        dnsDomain: corp.internal
      ---
      apiVersion: kubelet.config.k8s.io/v1beta1
      kind: KubeletConfiguration
      clusterDomain: corp.internal
