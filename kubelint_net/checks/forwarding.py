"""Where the cluster's DNS sends the queries that it cannot answer."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import sides
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.services import (
    DnsForward,
    Service,
    StubResolver,
)
from kubelint_net.model.violation import Label, Violation


def loop(cluster: Cluster) -> Iterator[Violation]:
    for forward in cluster.all(DnsForward):
        if cause := _comes_back(cluster, forward):
            yield Violation(
                "the cluster's DNS forwards queries to itself: it exits, or runs out of memory",
                sides(*cause),
                "forward to the addresses of your network's DNS servers"
                if forward.target
                else cluster.all(StubResolver)[0].remedy,
            )


def _comes_back(cluster: Cluster, forward: DnsForward) -> list[Label]:
    target = forward.target
    if target is None:
        stubs = cluster.all(StubResolver) if forward.own_port == 53 else []
        return (
            [
                stubs[0].label("this file names a loopback address"),
                forward.label("and is used here"),
            ]
            if stubs
            else []
        )
    if (target.port or 53) != forward.own_port:
        return []
    if not target.is_routable:
        return [forward.label("inside the pod, this is the DNS server itself")]
    return [
        label
        for service in cluster.all(Service)
        for ip, at in service.addresses
        if service.is_cluster_dns and ip == target.ip
        for label in (forward.label("forwards here"), service.label("its own Service", at))
    ]
