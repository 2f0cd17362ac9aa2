id: cluster-ip-out-of-range
severity: error
check: services.out_of_range

summary: A Service's clusterIP is outside the service range.
why: |
  The API server refuses to create the Service. If that is the DNS Service, often copied from a
  guide with another range, pods start but resolve nothing. The address that an installer will give
  the DNS Service is judged in the same way.

  Headless and ExternalName Services, empty values and placeholders stay quiet, as does a Service
  in a project that shows no service range. A kubelet's DNS address belongs to
  cluster-dns-mismatch.
fix: |
  Choose an address inside the range, or remove `clusterIP` and let the API server pick one. If you
  move the DNS Service, give the kubelets its new address too.
examples:
  bad:
    etc/kubernetes/apiserver: |
      KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range=10.254.0.0/16"
    kube-dns.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: kube-dns, namespace: kube-system}
      spec:
        clusterIP: 10.0.0.10
        ports:
          - {port: 53, protocol: UDP}
  good:
    etc/kubernetes/apiserver: |
      KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range=10.254.0.0/16"
    kube-dns.yaml: |
      apiVersion: v1
      kind: Service
      metadata: {name: kube-dns, namespace: kube-system}
      spec:
        clusterIP: 10.254.0.10
        ports:
          - {port: 53, protocol: UDP}
