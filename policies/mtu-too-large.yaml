id: mtu-too-large
severity: warning
check: mtu.too_large

summary: An MTU leaves no room for the tunnel's header.
why: |
  Small packets pass, so pings work, while TLS handshakes and large replies hang. The link's MTU
  comes from a node's network config. With none stated, only an MTU of exactly 1500 is reported,
  since a larger one means jumbo frames.

  flannel's `Backend.MTU` is the link's, and flannel takes the header off by itself. Docker's
  MTU counts only where Docker wires the pods.
fix: |
  Take the header off the link's MTU: 50 bytes for vxlan, 80 for WireGuard. Or leave the MTU to
  flannel.
examples:
  bad:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "Backend": {"Type": "vxlan"}}
    docker/daemon.json: |
      {"mtu": 1500}
  good:
    flannel-config.json: |
      {"Network": "10.244.0.0/16", "Backend": {"Type": "vxlan"}}
    docker/daemon.json: |
      {"mtu": 1450}
