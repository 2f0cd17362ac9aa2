id: invalid-value
severity: error
check: options.given_twice

summary: A network setting has a type, shape or value that its tool refuses or ignores.
why: |
  Examples are a number in quotes where flannel or KubeKey wants a bare one, kubeadm's
  `extraArgs` as a mapping in v1beta4, a node mask flag that the controller manager refuses with
  dual stack, and a second `ExecStart=` in a drop-in. The tool exits, or goes on without the
  setting.
fix: |
  Give the setting the type or one of the values that the message names. A number or a boolean has
  no quotes, and text is a single value, not a list.
examples:
  bad:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "SubnetLen": "24", "Backend": {"Type": "vxlan"}}
  good:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "SubnetLen": 24, "Backend": {"Type": "vxlan"}}
