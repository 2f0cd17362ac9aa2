id: unquoted-value
severity: error

summary: A value is split, retyped or extended by the program that reads it.
why: |
  Each format ends a value in its own way. systemd has no trailing comments, so `# note` is added
  to the value, and the same happens to a bare address under `[group:vars]` in an Ansible
  inventory. A shell that sources a file ends the value at the first blank and runs the rest as a
  command. YAML takes a value that starts with `{{` for a mapping.

  The file is judged by its own reader: unquoted blanks are fine under systemd, and a trailing
  comment is fine in a shell.
fix: |
  Put quotes around the whole value. In a file that systemd reads, quotes do not end the value, so
  move the comment to a line of its own.
examples:
  bad:
    etc/kubernetes/apiserver: |
      KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range=10.254.0.0/16" # Services
  good:
    etc/kubernetes/apiserver: |
      # Services
      KUBE_SERVICE_ADDRESSES="--service-cluster-ip-range=10.254.0.0/16"
