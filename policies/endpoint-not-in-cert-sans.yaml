id: endpoint-not-in-cert-sans
severity: warning
check: certificates.missing_name

summary: Clients dial a name or VIP that the API server's certificate will lack.
why: |
  They refuse the connection with an x509 error. kubeadm adds the endpoint and each control
  plane's own name and address by itself. It does not add a VIP behind the endpoint's name,
  another name for it, or loopback.
fix: |
  Add it to `apiServer.certSANs` or `--apiserver-cert-extra-sans`, or make it the control-plane
  endpoint.
examples:
  bad:
    init.sh: |
      kubeadm init --node-name=cp1 --apiserver-advertise-address=192.168.10.11
    join.sh: |
      kubeadm join api.corp.example:6443 --token "$TOKEN"
  good:
    init.sh: |
      kubeadm init --control-plane-endpoint=api.corp.example --node-name=cp1 --apiserver-advertise-address=192.168.10.11
    join.sh: |
      kubeadm join api.corp.example:6443 --token "$TOKEN"
