TOOL = "KubeKey"
PODS = "10.233.64.0/18"
SERVICES = "10.233.0.0/18"
DOMAIN = "lb.kubesphere.local"
DNS_OFFSET = 3
DNS_CACHE = "169.254.25.10"
PLUGINS = ("calico", "flannel", "cilium", "kubeovn", "hybridnet")
