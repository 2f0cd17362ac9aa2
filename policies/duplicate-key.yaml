id: duplicate-key
severity: warning

summary: A network setting is given twice in one place, with different values.
why: |
  The last value wins without a word, so an edit to the first has no effect. This covers keys in
  one mapping, variables in one environment file and flags in one command line or variable. A
  drop-in or a later variable that overrides an earlier one is meant to, and is not reported.
fix: |
  Keep one of the two.
examples:
  bad:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
        podSubnet: 10.245.0.0/16
  good:
    kubeadm.yaml: |
      apiVersion: kubeadm.k8s.io/v1beta4
      kind: ClusterConfiguration
      networking:
        podSubnet: 10.244.0.0/16
