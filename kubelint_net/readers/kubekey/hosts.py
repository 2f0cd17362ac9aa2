"""`hosts` and `roleGroups`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.nodes import Node as Machine
from kubelint_net.model.facts.nodes import NodeRole
from kubelint_net.readers.collector import Collector, comma_list
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

# KubeKey takes the first control plane from `master`, then from `control-plane`.
_ROLES = {
    "master": NodeRole.CONTROL_PLANE,
    "control-plane": NodeRole.CONTROL_PLANE,
    "worker": NodeRole.WORKER,
    "etcd": NodeRole.ETCD,
}
_LONGEST_RANGE = 10_000


def read_hosts(spec: Node, out: Collector) -> list[Machine]:
    """The hosts that have a role, control planes first. KubeKey never touches the others."""
    roles: dict[str, set[NodeRole]] = {}
    for group, role in _ROLES.items():
        for entry in spec.any_case("roleGroups")[group].texts():
            if is_marked(entry.value):
                out.unknown(entry, Topic.NODE)
            for member in _expand(entry):
                roles.setdefault(member, set()).add(role)
    machines = [
        out.add(_machine(host, name, frozenset(roles[name.value]), out))
        for host in spec.any_case("hosts")
        if (name := host.any_case("name").text) and name.value in roles
    ]
    order = {name: index for index, name in enumerate(roles)}
    return sorted(machines, key=lambda machine: order[machine.name])


def _expand(entry: Text) -> Iterator[str]:
    """`node[1:3]`. Zero padding, and any text after the bracket, are lost."""
    match = re.match(r"(.*)\[([0-9]{1,9}):([0-9]{1,9})\]", entry.value)
    if not match:
        yield entry.value
        return
    numbers = range(int(match[2]), int(match[3]) + 1)[:_LONGEST_RANGE]
    yield from (f"{match[1]}{number}" for number in numbers)


def _machine(host: Node, name: Text, roles: frozenset[NodeRole], out: Collector) -> Machine:
    login = host.any_case("address").text
    if login and re.fullmatch(r"[0-9.\"'“”]+", login.value):  # it may also be a name
        out.address(login, Topic.SETTING)
    texts = comma_list(host.any_case("internalAddress").text or login)
    addresses = out.addresses(texts, Topic.NODE)
    return Machine(at=name.at, name=name.value, addresses=addresses, roles=roles, listed=True)
