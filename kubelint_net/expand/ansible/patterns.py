"""The hosts that a play's `hosts`, or `--limit`, stands for."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase

from kubelint_net.artifacts.inventory import Host, Inventory
from kubelint_net.model.pattern import Pattern

_TERM = Pattern(r"(?:\[[^\]]*\]|[^\s,:;])+")
_SUBSCRIPT = Pattern(r"(.+)\[(-?\d{1,9}|(\d{0,9})[:-](\d{0,9}))\]")


def names_in(pattern: str) -> list[str]:
    """The groups and hosts that it adds."""
    terms = _TERM.findall(pattern)
    return [term.partition("[")[0] for term in terms if term[0] not in "!&"]


def matching(pattern: str, inventory: Inventory) -> list[Host]:
    """What is added comes first, wherever it is written."""
    terms = _TERM.findall(pattern)
    added = [term for term in terms if term[0] not in "!&"] or ["all"]
    hosts = list(dict.fromkeys(host for term in added for host in _term(term, inventory)))
    for term in (each for each in terms if each[0] in "!&"):
        named = set(_term(term[1:], inventory))
        hosts = [host for host in hosts if (host in named) == (term[0] == "&")]
    return hosts


def _term(term: str, inventory: Inventory) -> list[Host]:
    if subscript := _SUBSCRIPT.fullmatch(term):
        hosts = _term(subscript[1], inventory)
        if subscript[3] is None:
            return hosts[int(subscript[2]) :][:1]
        return hosts[int(subscript[3] or 0) : int(subscript[4] or len(hosts)) + 1]
    if term in inventory.groups:
        return inventory.members(term)
    if term in inventory.hosts or not re.search("[*?]", term):
        return [inventory.hosts[term]] if term in inventory.hosts else []
    groups = [name for name in inventory.groups if fnmatchcase(name, term)]
    named = (host for name, host in inventory.hosts.items() if fnmatchcase(name, term))
    return [*inventory.members(*groups), *named]
