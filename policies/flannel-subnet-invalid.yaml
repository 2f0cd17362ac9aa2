id: flannel-subnet-invalid
severity: error

summary: flannel refuses its SubnetLen, SubnetMin or SubnetMax.
why: |
  `SubnetLen` must be at least 2 more than the prefix length of `Network`, and at most 30.
  `SubnetMin` and `SubnetMax` must each lie in the network and be the first address of a subnet. A
  `SubnetMin` above `SubnetMax` leaves nothing to lease.

  A value that only v0.10 and later refuse is a warning. In Kubernetes mode these keys have no
  effect, and are not judged.
fix: |
  Choose a value within those limits, or leave the key out, and flannel chooses one.
examples:
  bad:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "SubnetMin": "10.245.1.0", "Backend": {"Type": "vxlan"}}
  good:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "SubnetMin": "10.244.1.0", "Backend": {"Type": "vxlan"}}
