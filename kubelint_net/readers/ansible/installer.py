"""Recognise the installer of an inventory, and state the cluster that it will build."""

from __future__ import annotations

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.ranges import Range, Role
from kubelint_net.model.part import POD_NETWORK, Definition
from kubelint_net.readers.ansible.endpoint import read_endpoint, read_vips
from kubelint_net.readers.ansible.inventory import Host
from kubelint_net.readers.ansible.nodes import read_nodes
from kubelint_net.readers.ansible.precedence import Variables
from kubelint_net.readers.ansible.profile import Profile, names, profiles
from kubelint_net.readers.ansible.scope import Scope
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.installed_dns import install_dns, nth_service_address
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text

_TOPICS = {Role.POD: Topic.POD_RANGE, Role.SERVICE: Topic.SERVICE_RANGE}


def recognise(variables: Variables, start: Text) -> Scope | None:
    """The scope of the first control plane. A variable is better evidence than a group's name."""
    inventory = variables.inventory
    for profile in profiles():
        host = _first_control_plane(variables, profile, start)
        for path in profile.names("recognise.variables") if host else ():
            if host and (node := variables.defines(host, path)) is not None:
                return Scope(variables, host, profile, node.anchor)
    for profile in profiles():
        for groups in profile.data.get("recognise.groups"):
            host = _first_control_plane(variables, profile, start)
            if host and inventory.groups.keys() >= set(names(groups)):
                return Scope(variables, host, profile, host.name)
    return None


def _first_control_plane(variables: Variables, profile: Profile, start: Text) -> Host | None:
    """Where the group is empty, or the hosts are unknown, one stands in for them."""
    inventory = variables.inventory
    groups = profile.names("roles.control-plane")
    present = [name for name in groups if name in inventory.groups]
    if inventory.hosts and not present and inventory.complete:
        return None
    first = next(iter(inventory.members(*groups)), Host(start, groups=present or groups[:1]))
    return Host(first.name, first.variables, [*first.groups, *_derived_groups(first, profile)])


def _derived_groups(host: Host, profile: Profile) -> list[str]:
    derived = profile.data["derived-groups"].items()
    return [name.value for name, sources in derived if set(names(sources)) & set(host.groups)]


def read_installer(scope: Scope, out: Collector) -> None:
    """Cluster-wide values are those that the first control plane gets."""
    profile, inventory = scope.profile, scope.variables.inventory
    out.part.tool = profile.name
    out.part.definition = Definition(profile.name)
    for name, sources in profile.data["derived-groups"].items():
        for source in inventory.groups.keys() & set(names(sources)):
            inventory.add_child(name.value, source)
    scope.variables.regroup()
    if (installs_cni := profile.data["pod-network"]) and scope.holds(installs_cni):
        out.part.supplies = POD_NETWORK
    nodes = read_nodes(scope, out)
    services = [found for found in _read_ranges(scope, out) if found.role is Role.SERVICE]
    _read_dns(scope, services, out)
    read_endpoint(scope, out)
    read_vips(scope, nodes, out)


def _read_ranges(scope: Scope, out: Collector) -> list[Range]:
    found = []
    for entry in scope.profile.data["ranges"]:
        role, applies = Role(entry["role"].string), scope.holds(entry["when"])
        for text in scope.texts(*names(entry["value"])) if applies is not False else ():
            if applies is None:
                out.unknown(text, _TOPICS.get(role, Topic.NETWORK))
                continue
            if prefix := scope.text(*names(entry["prefix"])):
                text = text.standing_for(f"{text}/{prefix}")
            refuses = bool(entry["refuses-host-bits"].boolean)
            found += out.ranges(text, role, scope.profile.name, refuses_host_bits=refuses)
    return found


def _read_dns(scope: Scope, services: list[Range], out: Collector) -> None:
    dns, tool = scope.profile.data["dns"], scope.profile.name
    offset = dns["offset"].integer
    if offset is None or not scope.holds(dns["when"]):
        out.unknown(scope.anchor, Topic.DNS_SERVER)
        return
    server = scope.text(*names(dns["server"]))
    if server is None or is_marked(server.value):
        server = server or nth_service_address(services, offset, scope.anchor, tool)
    cache = scope.text(*names(dns.get("cache.value")))
    caches = scope.holds(dns.get("cache.when"))
    if cache and caches is None:
        cache = cache.as_hole()
    install_dns("coredns", server, None if caches is False else cache, out)
