id: flannel-subnet-invalid
severity: error

summary: flannel refuses its SubnetLen, SubnetMin or SubnetMax.
why: |
  A subnet must be at most a quarter of the network and at least a /30, and both bounds must lie
  in the network and start a subnet. What only releases from v0.10 refuse is a warning. A SubnetMin above SubnetMax leaves nothing to lease.
  In Kubernetes mode these keys have no effect, and are not judged.
fix: |
  Use the value that the finding gives, or leave the key out.
examples:
  bad:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "SubnetMin": "10.245.1.0", "Backend": {"Type": "vxlan"}}
  good:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "SubnetMin": "10.244.1.0", "Backend": {"Type": "vxlan"}}
