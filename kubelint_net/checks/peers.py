"""Clusters that are routed to each other."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from kubelint_net.checks.free_space import move_advice
from kubelint_net.checks.sides import named, same_ranges, sides
from kubelint_net.model.addresses import overlap
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.ranges import Peering, Range, Role
from kubelint_net.model.violation import Violation


def overlapping(cluster: Cluster) -> Iterator[Violation]:
    for peering in cluster.all(Peering):
        peer = cluster.project.get(peering.peer)
        if peer is None or (peer.name < cluster.name and _names(peer, cluster)):
            continue  # when each names the other, one of them reports
        for theirs, ours in product(_routed(peer), _routed(cluster)):
            is_shared_lan = theirs.role is ours.role is Role.NODE
            if is_shared_lan or not overlap(theirs.network, ours.network):
                continue
            moved, whose = (ours, cluster) if theirs.role is Role.NODE else (theirs, peer)
            both = Cluster("", [*cluster.all(Range), *peer.all(Range)])
            labels = [
                theirs.label(f"{peer.name}'s {theirs.title}"),
                ours.label(f"{cluster.name}'s {ours.title}"),
            ]
            yield Violation(
                f"{named(theirs)} of {peer.name} overlaps {named(ours)} of {cluster.name}: "
                "traffic for the peer never leaves the cluster",
                (
                    *sides(*(labels if moved is theirs else labels[::-1])),
                    peering.label("peered here"),
                ),
                f"in {whose.name}, {move_advice(both, moved)}",
            )


def _names(cluster: Cluster, other: Cluster) -> bool:
    return any(peering.peer == other.name for peering in cluster.all(Peering))


def _routed(cluster: Cluster) -> list[Range]:
    return [same[0] for same in same_ranges(cluster.effective(Role.POD, Role.SERVICE, Role.NODE))]
