id: flannel-backend-invalid
severity: error

summary: flannel refuses its Backend.
why: |
  flanneld exits on a Backend with no Type or a misspelt one, on IPv6 over a backend that cannot
  carry it, and on a short IPsec key. The type's case does not matter, and removed types are
  accepted for the releases that had them. A type that is like no known one may be new, so it is
  a warning.
fix: |
  Set `Backend.Type` to `vxlan`, `host-gw` or `wireguard`. For IPsec, give `Backend.PSK` at least 96
  characters.
examples:
  bad:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "Backend": {"Type": "hostgw"}}
  good:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "Backend": {"Type": "host-gw"}}
