"""The rows of a cluster's picture, and an axis on which a /8 and one address are both visible."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from ipaddress import ip_network
from itertools import accumulate, pairwise
from math import log2
from typing import NamedTuple

from kubelint_net.model.addresses import Network
from kubelint_net.model.cluster_map import Entry
from kubelint_net.model.report import Finding
from kubelint_net.model.violation import Severity
from kubelint_net.syntax.addresses import parse_pool


class Row(NamedTuple):
    """A range, or the addresses of one kind. `rules` are those of the findings about it."""

    kind: str
    title: str
    networks: list[Network]
    is_range: bool
    rules: frozenset[str]

    @property
    def span(self) -> tuple[int, int]:
        return min(int(n[0]) for n in self.networks), max(int(n[-1]) for n in self.networks) + 1


def rows_of(cluster: Entry, findings: Iterable[Finding]) -> list[Row]:
    faults: dict[tuple[str, int], list[Finding]] = {}
    for finding in findings:
        if finding.severity is not Severity.NOTE:
            for place in finding.places:
                faults.setdefault((place.at.path, place.at.line), []).append(finding)
    rows: dict[tuple[str, str], Row] = {}
    for kind, title, text, entry in _entries(cluster):
        is_range = "/" in text
        blank = Row(kind, title, [], is_range, frozenset())
        row = rows.get(key := (title, text if is_range else str(":" in text)), blank)
        row.networks.append(ip_network(text))
        line = (entry["path"], entry["line"])
        rules = {f.rule for f in faults.get(line, ()) if _names(f, text)}
        rows[key] = row._replace(rules=row.rules | rules)
    return [row._replace(networks=sorted(set(row.networks), key=_start)) for row in rows.values()]


def _names(finding: Finding, value: str) -> bool:
    """A line may hold several values, and mistakes that are about none of them."""
    said = " ".join((finding.message, *(place.message for place in finding.places)))
    words = {word.strip(",:;()`") for word in said.split()}
    return value in words or any(_is_in_stretch(value, word) for word in words if "-" in word)


def _is_in_stretch(value: str, first_last: str) -> bool:
    try:
        return ip_network(value) in parse_pool(first_last)
    except ValueError:
        return False


def _start(network: Network) -> int:
    return int(network[0])


def _entries(cluster: Entry) -> Iterator[tuple[str, str, str, Entry]]:
    for each in cluster["ranges"]:
        yield each["role"], f"{each['role']} range", each["cidr"], each
    for node in cluster["nodes"]:
        yield from (("node", "nodes", address, node) for address in node["addresses"])
    for each in cluster["vips"]:
        yield "node", "VIP", each["address"], each
    for each in cluster["endpoints"]:
        yield from (
            ("node", "endpoint", address, each) for address in filter(None, [each["address"]])
        )
    titles = {"service": "DNS Service", "cache": "DNS cache", "kubelet": "pods' DNS"}
    for each in cluster["dns"]:
        yield "service", titles[each["kind"]], each["address"], each
    for each in cluster["services"]:
        yield "service", "Services", each["address"], each


class Axis:
    """Order and containment are true. A stretch's width grows with the logarithm of its size."""

    def __init__(self, rows: list[Row]) -> None:
        self._edges = sorted({edge for row in rows for edge in row.span})
        ranges = [row.span for row in rows if row.is_range]
        widths = (
            2 + log2(end - start) / 2 if any(a <= start < b for a, b in ranges) else 2
            for start, end in pairwise(self._edges)
        )
        self._offsets = [0, *accumulate(widths)]

    def share(self, address: float) -> float:
        """How far along an address is, from 0 to 1."""
        index = min(bisect_right(self._edges, address), len(self._edges) - 1)
        start, end = self._edges[index - 1 : index + 1]
        left, right = self._offsets[index - 1 : index + 1]
        return (left + (right - left) * ((address - start) / (end - start))) / self._offsets[-1]
