id: syntax-error
severity: error

summary: A cluster file cannot be parsed by the tool that reads it.
why: |
  The tool stops at the mistake, or carries on without the file: Ansible only warns about an
  inventory that it cannot parse. JSON or YAML embedded in another file counts too, such as
  `net-conf.json` in flannel's ConfigMap, which `kubectl apply` accepts and flanneld then refuses.

  Templates that are not valid until rendered stay quiet, as do the files of other programs.
fix: |
  Correct the syntax at the marked place, or just before it. Then check again, because the values
  in a broken file have not been compared with anything.
examples:
  bad:
    flannel-config.json: |
      {
        "Network": "10.244.0.0/16",
        "Backend": {"Type": "vxlan"},
      }
  good:
    flannel-config.json: |
      {
        "Network": "10.244.0.0/16",
        "Backend": {"Type": "vxlan"}
      }
