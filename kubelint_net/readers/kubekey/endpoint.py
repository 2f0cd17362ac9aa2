"""`controlPlaneEndpoint`: a name that KubeKey writes to /etc/hosts, and the address behind it."""

from __future__ import annotations

from ipaddress import IPv4Address

from kubelint_net.model.addresses import Address
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.endpoints import Balancer, EmptyEndpointAddress, Endpoint, Vip
from kubelint_net.model.facts.nodes import Node as Machine
from kubelint_net.model.facts.nodes import NodeRole
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.kubekey.defaults import DOMAIN, TOOL
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.tree import Node


def read_endpoint(spec: Node, hosts: list[Machine], out: Collector) -> None:
    section = spec.any_case("controlPlaneEndpoint")
    control_planes = tuple(host for host in hosts if NodeRole.CONTROL_PLANE in host.roles)
    balancer = str(section.any_case("internalLoadbalancer").text or "")
    in_dns = section.any_case("externalDNS")
    stated = section.any_case("address")
    address = out.address(stated.text, Topic.ENDPOINT)
    if not stated.text or (address and address.ip.is_loopback):
        kind = Balancer.VIP if balancer == "kube-vip" else Balancer.NONE
        is_elsewhere = balancer == "haproxy" or (in_dns.text and in_dns.boolean is not False)
        if is_marked(balancer) or (is_elsewhere and kind is Balancer.NONE):
            kind = Balancer.ELSEWHERE
        at = (stated.span if stated else stated.anchor).at
        out.add(
            EmptyEndpointAddress(at=at, tool=TOOL, balancer=kind, control_planes=control_planes)
        )
        address = _stand_in(balancer, control_planes, stated)
    elif address and balancer == "kube-vip":
        on_link = str(section.get("kubevip.mode", any_case=True).text or "ARP") == "ARP"
        out.add(
            Vip(
                at=address.at,
                ip=address.ip,
                owner="kube-vip",
                on_link=on_link,
                holders=control_planes,
            )
        )
    if target := out.host_port(section.any_case("domain").text_or(DOMAIN, TOOL)):
        skips_hosts = spec.get("system.skipConfigureOS", any_case=True).boolean
        endpoint = Endpoint(
            at=target.at,
            target=target._replace(port=section.any_case("port").integer or 6443),
            address=address,
            in_hosts_file=not (in_dns.boolean or skips_hosts),
        )
        out.add(endpoint)


def _stand_in(balancer: str, control_planes: tuple[Machine, ...], key: Node) -> Address | None:
    """What the name resolves to when no address is given."""
    if balancer == "haproxy":
        return Address(IPv4Address("127.0.0.1"), key.anchor.standing_for("", TOOL).at)
    return next(iter(control_planes[0].addresses), None) if control_planes else None
