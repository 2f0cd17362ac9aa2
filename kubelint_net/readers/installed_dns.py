"""The DNS that an installer sets up by itself, at a fixed offset in the service range."""

from __future__ import annotations

from kubelint_net.model.addresses import nth
from kubelint_net.model.facts.base import Precedence, Topic
from kubelint_net.model.facts.ranges import Range
from kubelint_net.model.facts.services import DnsCache, DnsZones, Service
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.components import kubelet
from kubelint_net.syntax.text import Text

_INSTALLED_ZONES = Precedence("DNS zones", (0, ""))


def nth_service_address(ranges: list[Range], offset: int, anchor: Text, tool: str) -> Text:
    """A hole if the service range is unknown or too small."""
    ip = nth(ranges[0].network, offset) if ranges else None
    return anchor.standing_for(str(ip), tool) if ip else anchor.as_hole()


def install_dns(name: str, server: Text, cache: Text | None, out: Collector) -> None:
    """A DNS Service at `server`, and kubelets that hand out `cache` if there is one."""
    addresses = out.addresses([server], Topic.DNS_SERVER)
    service = Service(
        at=server.at,
        name=name,
        namespace="kube-system",
        addresses=addresses,
        is_dns=True,
        precedence=Precedence(f"Service {name}", (0, "")),
    )
    out.add(service)
    if cache:
        addresses = out.addresses([cache], Topic.DNS_SERVER)
        out.add(DnsCache(at=cache.at, addresses=addresses))
    if addresses:
        kubelet.read_dns([cache or server], kubelet.INSTALLER, out)


def install_domain(domain: Text, out: Collector) -> None:
    """The installer gives its domain to the DNS server and to the kubelets."""
    name = out.domain(domain)
    out.add(
        DnsZones(at=domain.at, names=frozenset(filter(None, [name])), precedence=_INSTALLED_ZONES)
    )
    inherited = domain.standing_for(domain.value, domain.at.default or out.part.tool)
    kubelet.read_domain(inherited, kubelet.INSTALLER, out)
