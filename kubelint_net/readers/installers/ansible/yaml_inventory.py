"""Inventories in YAML or JSON."""

from __future__ import annotations

from kubelint_net.model.violation import MalformedError, problem
from kubelint_net.readers.installers.ansible.inventory import Inventory
from kubelint_net.syntax.tree import Node, Sequence

_SECTIONS = frozenset(("hosts", "vars", "children"))


def looks_like_inventory(root: Node) -> bool:
    groups = [group for _, group in root.items() if group]
    fitting = [g for g in groups if (keys := {k.value for k, _ in g.items()}) and keys <= _SECTIONS]
    return len(fitting) * 2 > len(groups)


def read_yaml(root: Node, inventory: Inventory) -> None:
    seen: set[tuple[str, int]] = set()
    for name, group in root.items():
        _read_group(name.value, group, inventory, seen)


def _read_group(name: str, node: Node, inventory: Inventory, seen: set[tuple[str, int]]) -> None:
    if (name, id(node)) in seen:  # aliases would multiply the work
        return
    seen.add((name, id(node)))
    inventory.group(name).variables.update(as_variables(node["vars"]))
    hosts = node["hosts"]
    if isinstance(hosts, Sequence):
        message = "Ansible cannot parse this inventory: `hosts` must be a mapping, not a list"
        advice = "write each host as a key, `name:`, with no dash"
        inventory.problems.append(problem("syntax-error", hosts.anchor.at, message, advice))
        inventory.complete = False
    entries = [(key.text, value) for key, value in hosts.items()] or [(hosts.text, hosts)]
    for pattern, variables in entries:
        try:
            if pattern:
                inventory.add_hosts(pattern, name, as_variables(variables))
        except MalformedError as error:
            inventory.problems.append(error.problem)
            inventory.complete = False
    for child, group in node["children"].items():
        inventory.add_child(name, child.value)
        _read_group(child.value, group, inventory, seen)


def as_variables(node: Node) -> dict[str, Node]:
    return {key.value: value for key, value in node.items()}
