"""Addresses that are announced by ARP, under a kube-proxy that also answers for them."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import sides
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.pod_network import ProxyMode, StrictArpNeeded
from kubelint_net.model.violation import Violation


def strict_arp(cluster: Cluster) -> Iterator[Violation]:
    loose = [mode for mode in cluster.all(ProxyMode) if mode.answers_any_arp]
    for need in (
        cluster.all(StrictArpNeeded)[:1] if loose and loose == cluster.all(ProxyMode) else ()
    ):
        yield Violation(
            f"{need.by} announces addresses by ARP, but under IPVS every node answers for them too",
            sides(loose[0].label("IPVS without strict ARP"), need.label(f"{need.by} is on")),
            loose[0].remedy,
        )
