id: dns-forward-loop
severity: error
check: forwarding.loop

summary: Cluster DNS forwards queries to itself.
why: |
  Inside its pod, any loopback address is CoreDNS itself, and so is the DNS Service's address.
  With the `loop` plugin it exits at start; without, it runs out of memory. `forward .
  /etc/resolv.conf` is right unless the kubelet hands out systemd-resolved's stub file. Loopback
  on another port is no loop.
fix: |
  In the Corefile, forward to the addresses of your network's DNS servers. If it forwards to
  /etc/resolv.conf and the nodes run systemd-resolved, set the kubelet's `resolvConf` or
  `--resolv-conf` to /run/systemd/resolve/resolv.conf instead.
examples:
  bad:
    Corefile: |
      .:53 {
          kubernetes cluster.local in-addr.arpa
          forward . 127.0.0.53
      }
  good:
    Corefile: |
      .:53 {
          kubernetes cluster.local in-addr.arpa
          forward . 192.168.10.2
      }
