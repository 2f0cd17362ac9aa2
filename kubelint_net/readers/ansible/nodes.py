"""The hosts of an inventory as nodes."""

from __future__ import annotations

import re

from kubelint_net.model.addresses import Address
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.nodes import Node, NodeRole
from kubelint_net.readers.ansible.inventory import Host
from kubelint_net.readers.ansible.scope import Scope
from kubelint_net.readers.collector import Collector, comma_list
from kubelint_net.syntax.templates import is_marked

_LOGIN = ("ansible_host", "ansible_ssh_host", "inventory_hostname")
_MEANT_AS_ADDRESS = re.compile(
    r"""["'“”]?[0-9]+(\.[0-9]*){2,}(/[0-9]+)?["'“”,]?|[0-9a-fA-F:]*::.*"""
)


def read_nodes(scope: Scope, out: Collector) -> dict[Host, Node]:
    inventory = scope.variables.inventory
    roles: dict[Host, set[NodeRole]] = {}
    for role in NodeRole:
        for host in inventory.members(*scope.profile.names(f"roles.{role}")):
            roles.setdefault(host, set()).add(role)
    if not inventory.complete:
        out.unknown(scope.anchor, Topic.NODE)
    paths = {key: scope.profile.names(f"node.{key}") for key in ("name", "address", "address6")}
    return {
        host: out.add(_node(scope._replace(host=host), frozenset(roles[host]), paths, out))
        for host in inventory.hosts.values()
        if host in roles
    }


def _node(
    scope: Scope, roles: frozenset[NodeRole], paths: dict[str, list[str]], out: Collector
) -> Node:
    stated = scope.text(*paths["address"])
    is_own_name = stated is scope.host.name
    addresses: tuple[Address, ...] = ()
    login = ""
    if stated and (not is_own_name or _MEANT_AS_ADDRESS.fullmatch(stated.value)):
        addresses = out.addresses(
            [*comma_list(stated), *scope.texts(*paths["address6"])], Topic.NODE
        )
    elif (target := scope.text(*_LOGIN)) and _MEANT_AS_ADDRESS.fullmatch(target.value):
        addresses = out.addresses([target], Topic.NODE)
        login = str(scope.text("ansible_port", "ansible_ssh_port") or 22)
    name = scope.text(*paths["name"])
    if not name or is_marked(name.value):
        name = scope.host.name
    return Node(
        at=name.at, name=name.value, addresses=addresses, roles=roles, listed=True, login=login
    )
