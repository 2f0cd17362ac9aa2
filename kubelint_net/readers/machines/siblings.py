"""Tell two machines that were given one address from one machine that is named twice."""

from __future__ import annotations

import re
from collections.abc import Hashable
from contextlib import suppress

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.artifacts.machine import Machine
from kubelint_net.model.location import Location
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.tree import Sequence

_ASSIGNED = Pattern(r""".*\b(\w+)["']?\s*(?:[:?]?=|: )""")


def listed_apart(machines: list[Machine], reading: Reading) -> list[Machine]:
    """Items of one list, or `CP1_IP` and `CP2_IP`. One machine may be `ETCD1` and `MASTER1`."""
    if not machines[1:]:
        return []
    slots = [(_slot(each.login.at, reading), each) for each in machines if each.login]
    for family in grouped(slots, lambda pair: pair[0][0]).values():
        members = {member: machine for (_, member), machine in family}
        if len(members) > 1:
            return list(members.values())
    return []


def _slot(at: Location, reading: Reading) -> tuple[Hashable, Hashable]:
    """The family of values that the one at a place is in, and which of them it is."""
    for file in reading.files_below(at.path.rpartition("/")[0], at.path.__eq__):
        if format_of(file) is Format.DATA and (item := _item(at, file)):
            return item
        before = file.as_saved.value.split("\n")[at.line - 1][: at.column - 1]
        if assigned := _ASSIGNED.match(before):
            name, value = assigned[1], before[assigned.end() :]
            if re.search(r"\d", name) and "(" not in value:
                return (at.path, re.sub(r"\d+", "", name)), name
            return (at.path, at.line, name), at.column
    return at, None


def _item(at: Location, file: File) -> tuple[Hashable, Hashable] | None:
    """The innermost list that holds it, and its index there."""
    found = None
    with suppress(MalformedError):
        for node in parse_data(file.as_saved).walk():
            for index, item in enumerate(node) if isinstance(node, Sequence) else ():
                places = (each.text.at for each in item.walk() if each.text)
                if any((each.line, each.column) == (at.line, at.column) for each in places):
                    found = (node.anchor.at, "items"), index
    return found
