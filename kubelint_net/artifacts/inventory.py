"""Hosts and groups, whichever syntax they were written in."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import product
from math import prod
from string import ascii_letters

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.record import Record, field
from kubelint_net.model.violation import MalformedError, Problem
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node, Scalar

MAX_HOSTS_IN_RANGE = 20_000  # Kubernetes supports 5,000 nodes
_RANGE = Pattern(r"\[([0-9]{0,18}|[a-zA-Z]):([0-9]{1,18}|[a-zA-Z])(?::([1-9][0-9]{0,9}))?\]")
_WITH_PORT = Pattern(
    r"(?:\[([0-9a-fA-F:]*::?[0-9a-fA-F:]*:[0-9a-fA-F]*)\]|((?:[^:\[]|\[[^\]]*\])+)):([0-9]+)"
)


class Host(Record):
    name: Text
    variables: dict[str, Node] = field(default_factory=dict)
    groups: list[str] = field(default_factory=list)


class HostGroup(Record):
    hosts: dict[str, Host] = field(default_factory=dict)
    children: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    variables: dict[str, Node] = field(default_factory=dict)


class Inventory:
    """`complete` is false when there are hosts that cannot be known. `file` is its first."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.hosts: dict[str, Host] = {}
        self.groups: dict[str, HostGroup] = {"all": HostGroup()}
        self.problems: list[Problem] = []
        self.complete = True
        self.hosts_from_ranges = 0
        # Groups that are given variables or a parent, but no section of their own.
        self.undefined: dict[str, Text] = {}
        # Values that a later line of the same section replaces, each with the one that does.
        self.overwritten: list[tuple[Node, Node]] = []
        # Hosts that one group lists twice: the group, and the name at both places.
        self.repeated: list[tuple[str, Text, Text]] = []
        # Hosts that one group gives two addresses, of which the first is lost: the name at both.
        self.replaced: list[tuple[Text, Text]] = []
        self._listed: dict[tuple[str, str], Text] = {}
        # With no hosts known, the groups that have variables.
        self.assumed_groups: list[str] = []

    def group(self, name: str) -> HostGroup:
        return self.groups.get(name) or self.groups.setdefault(name, HostGroup())

    def add_child(self, parent: str, child: str) -> None:
        self.group(parent).children.append(child)
        self.group(child).parents.append(parent)

    def add_hosts(self, pattern: Text, group: str, variables: dict[str, Node]) -> None:
        if ":" in pattern.value and (match := _WITH_PORT.fullmatch(pattern.value)):
            variables = {"ansible_port": Scalar.of(pattern.group(match, 3)), **variables}
            pattern = pattern.group(match, 1 if match[1] else 2)
        for name in _expand(pattern, self):
            host = self.hosts.get(name.value) or self.hosts.setdefault(name.value, Host(name))
            first = self._listed.setdefault((group, name.value), name)
            if first is not name and first.origin[0] is name.origin[0]:
                self.repeated.append((group, first, name))
                if are_two_machines(host.variables, variables):
                    self.replaced.append((first, name))
            host.variables.update(variables)
            if group not in host.groups:
                host.groups.append(group)
                self.group(group).hosts[name.value] = host

    def members(self, *names: str) -> list[Host]:
        """The hosts of these groups and of the groups below them, in Ansible's order."""
        if "all" in names:
            return list(self.hosts.values())
        found: dict[str, Host] = {}
        queue = [name for name in names if name in self.groups]
        for name in queue:
            group = self.groups[name]
            found |= group.hosts
            queue += [child for child in dict.fromkeys(group.children) if child not in queue]
        return list(found.values())

    def ancestry(self, groups: Iterable[str]) -> list[str]:
        """These groups and those above them, but not `all`, from the weakest to the strongest."""
        queue = list(groups)
        for name in queue:
            queue += [p for p in dict.fromkeys(self.group(name).parents) if p not in queue]
        depths = dict.fromkeys(queue, 1) | {"all": 0}
        for _ in queue:  # as many rounds as the longest chain, which also ends a cycle
            for name in queue:
                parents = self.groups[name].parents
                depths[name] = max((depths[parent] + 1 for parent in parents), default=depths[name])
        names = set(queue) - {"all"}
        return sorted(names, key=lambda name: (depths[name], self._priority(name), name))

    def _priority(self, name: str) -> int:
        priority = self.groups[name].variables.get("ansible_group_priority")
        return 1 if priority is None or priority.integer is None else priority.integer


def are_two_machines(one: dict[str, Node], other: dict[str, Node]) -> bool:
    """By the variables of two entries."""
    shared = {"ansible_host", "ansible_ssh_host", "ip"} & one.keys() & other.keys()
    return any(one[key].string != other[key].string for key in shared)


def _expand(pattern: Text, inventory: Inventory) -> list[Text]:
    if "[" not in pattern.value:
        return [pattern]
    literals = _RANGE.split(pattern.value)[::4]
    ranges = [_range(match, pattern) for match in _RANGE.finditer(pattern.value)]
    count = prod(max(len(numbers), 1) for numbers, _ in ranges)
    if inventory.hosts_from_ranges + count > MAX_HOSTS_IN_RANGE:
        raise LimitError(pattern, f"the ranges stand for more than {MAX_HOSTS_IN_RANGE:,} hosts")
    inventory.hosts_from_ranges += count
    choices = [
        [str(n).zfill(width) if width >= 0 else ascii_letters[n] for n in numbers]
        for numbers, width in ranges
    ]
    names = (
        "".join(literal + piece for literal, piece in zip(literals, (*pieces, ""), strict=True))
        for pieces in product(*choices)
    )
    return [pattern.standing_for(name) for name in names]


def _range(match: re.Match[str], pattern: Text) -> tuple[range, int]:
    """The numbers and the width to pad them to; the width is negative for letters."""
    first, last, step = match[1] or "0", match[2], int(match[3] or 1)
    if first.isalpha() and last.isalpha():
        return range(ascii_letters.index(first), ascii_letters.index(last) + 1, step), -1
    width = len(first) if first.startswith("0") and len(first) > 1 else 0
    if not (first + last).isdigit() or (width and len(last) != width):
        message = "the two ends of a host range must be of one kind and, if padded, one length"
        raise MalformedError("syntax-error", pattern.group(match).at, message)
    return range(int(first), int(last) + 1, step), width
