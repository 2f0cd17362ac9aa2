"""Services and cluster DNS."""

from __future__ import annotations

from kubelint_net.model.addresses import Address
from kubelint_net.model.facts.base import Fact


class Service(Fact):
    """A Service with a fixed address. `is_dns` marks the cluster's DNS, among those on its port."""

    name: str
    namespace: str
    addresses: tuple[Address, ...]
    is_dns: bool = False
    on_dns_port: bool = True


class DnsCache(Fact):
    """A resolver that listens on every node."""

    addresses: tuple[Address, ...]


class KubeletDns(Fact):
    """The name servers that a kubelet gives its pods."""

    addresses: tuple[Address, ...]
