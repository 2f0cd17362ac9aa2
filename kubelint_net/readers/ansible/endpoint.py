"""The API address of an installer, and the VIPs that it sets up."""

from __future__ import annotations

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.endpoints import Endpoint, Vip
from kubelint_net.model.facts.nodes import Node
from kubelint_net.readers.ansible.inventory import Host
from kubelint_net.readers.ansible.profile import names
from kubelint_net.readers.ansible.scope import Scope
from kubelint_net.readers.collector import Collector


def read_endpoint(scope: Scope, out: Collector) -> None:
    section = scope.profile.data["endpoint"]
    if not section or not scope.holds(section["when"]):
        return
    address = out.host_port(scope.text(*names(section["address"])))
    target = out.host_port(scope.text(*names(section["name"]))) or address
    port = str(scope.text(*names(section["port"])) or "")
    if target:
        behind = address.address if address and address is not target else None
        target = target._replace(port=int(port) if port.isdecimal() else target.port)
        out.add(Endpoint(at=target.at, target=target, address=behind))


def read_vips(scope: Scope, nodes: dict[Host, Node], out: Collector) -> None:
    inventory = scope.variables.inventory
    control_planes = inventory.members(*scope.profile.names("roles.control-plane"))
    for entry in scope.profile.data["vips"]:
        holders = inventory.members(*names(entry["holders"])) or control_planes
        own = scope._replace(host=holders[0]) if holders else scope
        text = own.text(*names(entry["value"])) if own.holds(entry["when"]) else None
        target = out.host_port(text, Topic.ENDPOINT)
        if not (target and target.ip and target.is_routable):
            continue
        vip = Vip(
            at=target.at,
            ip=target.ip,
            owner=entry["owner"].string,
            on_link=bool(own.holds(entry["on-link"])),
            holders=tuple(nodes[host] for host in holders if host in nodes),
            is_sample=target.host in names(entry["samples"]),
            may_be_skipped=bool(entry["may-be-skipped"].boolean),
            own_interface=own.text(*names(entry["interface"])) is not None,
        )
        out.add(vip)
