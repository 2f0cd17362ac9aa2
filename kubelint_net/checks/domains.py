"""The cluster's DNS domain."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import listed, sides
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.services import (
    DnsZones,
    KubeletDomain,
)
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import Violation


def mismatch(cluster: Cluster) -> Iterator[Violation]:
    servers = cluster.all(DnsZones)
    kubelets = grouped((each for each in cluster.all(KubeletDomain) if each.name), lambda k: k.name)
    if not all(server.names for server in servers):
        return
    differing = list({server.names: server for server in reversed(servers)}.values())[::-1]
    if len(differing) > 1 and differing[0].names.isdisjoint(differing[1].names):
        yield Violation(
            "the servers disagree on the cluster domain: "
            f"{listed(min(s.names) for s in differing)}",
            sides(*(server.label(min(server.names)) for server in servers[::-1])),
            "give every server the same domain",
        )
        return
    served = {name for server in servers for name in server.names}
    others = [server.label(f"DNS serves {listed(sorted(server.names))}") for server in servers]
    if not servers and kubelets:  # the nodes must still agree
        usual = max(kubelets.values(), key=len)[0]
        served, others = {usual.name}, [usual.label(f"this kubelet has {usual.name}")]
    for name, same in kubelets.items():
        if name not in served:
            yield Violation(
                f"the kubelet tells pods to search {name}, but the cluster's names are under "
                f"{listed(sorted(served))}: short Service names do not resolve",
                sides(*(each.label(f"pods search {name}") for each in same), *others[:2]),
                f"use one domain everywhere: {name} or {min(served)}",
            )
