"""A cluster as a CEL policy sees it, and the way back from an item to its line."""

from __future__ import annotations

import re
from functools import cached_property
from typing import NamedTuple

from kubelint_net.grouping.description import cluster_entry
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.cluster_map import Entry, located_rows
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.layout import Group
from kubelint_net.model.location import Location
from kubelint_net.model.violation import Label
from kubelint_net.syntax.text import HOLE

_BY_ROLE = {role.value: role.topic for role in Role if role is not Role.RESERVED}
_BY_SECTION = {
    "nodes": (Topic.NODE,),
    "endpoints": (Topic.ENDPOINT,),
    "vips": (Topic.ENDPOINT,),
    "dns": (Topic.DNS_SERVER, Topic.KUBELET_DNS),
    "services": (Topic.CLUSTER_IP,),
}


class Undecided(NamedTuple):
    """An unknown value kept a policy from a verdict here."""

    at: Location


def is_withheld(cause: str) -> bool:
    """Whether an error came from reading a field that `View.model` left out."""
    return bool(re.search(r'Key not found in map : "(?:name|host|port|address(?:es)?)"', cause))


class View:
    def __init__(self, cluster: Cluster, group: Group) -> None:
        self.name = cluster.name
        self._cluster = cluster
        self._group = group
        self._defining = [member.part for member in group.members if member.part.definition]

    @cached_property
    def _entry(self) -> Entry:
        """Its paths count from the project's root, so no verdict depends on the working folder."""
        return cluster_entry(self._group, self._cluster, str)

    def model(self, tokens: list[str]) -> Entry:
        """An unknown field is left out, so that reading it is an error and not a wrong answer.

        A policy that speaks of null, or of "", is asking about just that, and is shown it.
        """
        unknown: list[object] = [] if "null" in tokens else [None]
        unknown += [] if {'""', "''"} & set(tokens) else [""]
        lacks_addresses = not self._cluster.knows(Topic.NODE)

        def is_known(field: str, value: object) -> bool:
            if field == "addresses":
                return bool(value) or not lacks_addresses
            if field == "name" and re.fullmatch(r"[\d.]+|.*:.*", str(value)):
                return False  # an inventory that lists a host by its address does not name it
            is_open = field in ("name", "host", "port", "address")
            return not (is_open and (value in unknown or HOLE in str(value)))

        return self._entry | {
            section: [
                {field: value for field, value in row.items() if is_known(field, value)}
                for row in self._entry[section]
            ]
            for section in _BY_SECTION
        }

    def doubts(self, tokens: list[str]) -> bool:
        """Whether a list that the expression reads may lack an entry."""
        words = {token.strip("\"'") for token in tokens} if "cluster" in tokens else set()
        topics = [topic for name in words & _BY_SECTION.keys() for topic in _BY_SECTION[name]]
        if "ranges" in words:
            topics += [_BY_ROLE[role] for role in words & _BY_ROLE.keys() or _BY_ROLE]
        return bool(topics) and not (self._defining and self._cluster.knows(*topics))

    @cached_property
    def definition(self) -> Label:
        part = (self._defining or [member.part for member in self._group.members])[0]
        places = [fact.at for fact in part.facts if fact.at.path == part.path]
        at = min(places, default=Location(part.path))._replace(default="")
        return Label(at, f"cluster {self.name}")

    @cached_property
    def _rows(self) -> dict[tuple[str, int], list[tuple[Entry, Label]]]:
        facts = {fact.at: fact for member in self._group.members for fact in member.part.facts}
        rows: dict[tuple[str, int], list[tuple[Entry, Label]]] = {}
        for at, row in (each for found in located_rows(self._cluster).values() for each in found):
            label = Label(at, f"not set, so {at.default}'s default" if at.default else "")
            rows.setdefault((at.path, at.line), []).append(
                (row, label._replace(fact=facts.get(at)))
            )
        return rows

    def label_of(self, item: object) -> Label:
        """An item that is no row of the model has no place of its own."""
        if not isinstance(item, dict) or not isinstance(item.get("path"), str):
            return self.definition
        line = item.get("line")
        line = line if isinstance(line, int) and line > 0 else 1
        for row, label in self._rows.get((item["path"], line), ()):
            if all(item.get(field, value) == value for field, value in row.items()):
                return label
        is_ours = item["path"] in self._entry["files"]
        return Label(Location(item["path"], line, 1, line, 1)) if is_ours else self.definition
