"""One entry for each machine, from the several facts that may describe it."""

from __future__ import annotations

from collections.abc import Iterable

from kubelint_net.model.facts.nodes import Node


def merged(nodes: Iterable[Node]) -> list[Node]:
    """A file's node joins an earlier one with its name or address. Listed ones never merge."""
    machines: list[Node] = []
    index: dict[object, int] = {}
    for node in sorted(nodes, key=lambda node: not node.listed):
        keys = [
            *filter(None, (node.name.lower(), node.machine)),
            *(a.ip for a in node.own_addresses),
        ]
        position = None if node.listed else next((index[k] for k in keys if k in index), None)
        if position is None:
            position = len(machines)
            machines.append(node)
        else:
            known = machines[position]
            addresses = {a.ip: a for a in (*node.addresses, *known.addresses)}
            machines[position] = Node(
                at=known.at,
                listed=known.listed,
                machine=known.machine,
                login=known.login,
                name=known.name or node.name,
                addresses=tuple(addresses.values()),
                roles=known.roles | node.roles,
            )
        for key in keys:
            index.setdefault(key, position)
    return machines
