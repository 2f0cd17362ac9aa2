"""Each machine needs a name and an address of its own."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import grouped, listed, sides
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.nodes import Node
from kubelint_net.model.violation import Violation


def duplicate_address(cluster: Cluster) -> Iterator[Violation]:
    pairs = [(node, address) for node in cluster.all(Node) for address in node.own_addresses]
    for (ip, _), same in grouped(pairs, lambda pair: (pair[1].ip, pair[0].login)).items():
        places = {id(node): address.at for node, address in same}
        if nodes := _rival_machines([node for node, _ in same]):
            yield Violation(
                f"{listed(map(_called, nodes))} have the same address, {ip}: only one is reached",
                sides(*(n.label(f"{_called(n)} is at {ip}", places[id(n)]) for n in nodes[::-1])),
                f"give {_called(nodes[-1])} its own address",
            )


def duplicate_hostname(cluster: Cluster) -> Iterator[Violation]:
    named = [node for node in cluster.all(Node) if node.name]
    for name, same in grouped(named, lambda node: node.name.lower()).items():
        if nodes := _rival_machines(same):
            yield Violation(
                f"{len(nodes)} machines are named {name}: they take turns as one node",
                sides(*(node.label(f"named {node.name}") for node in reversed(nodes))),
                "give each machine a name of its own",
            )


def _called(node: Node) -> str:
    return node.title if node.listed else node.machine


def _rival_machines(nodes: list[Node]) -> list[Node]:
    """Those that are surely different machines, if there are two.

    People list one machine under a second name for another role, and that does no harm unless both
    run a kubelet under an address that is stated as their own.
    """
    if len(nodes) < 2:
        return []
    entries = [node for node in nodes if node.listed]
    by_folder = {node.machine: node for node in nodes if node.machine and not node.listed}
    for machines in (entries, list(by_folder.values())):
        by_role = grouped(((r, n) for n in machines for r in n.roles), lambda pair: pair[0])
        kubelets = [node for node in machines if node.runs_kubelet and not node.login]
        for rivals in (kubelets, *([node for _, node in same] for same in by_role.values())):
            if len(rivals) > 1:
                return rivals
    return []
