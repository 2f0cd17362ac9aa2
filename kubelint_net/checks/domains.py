"""Cluster DNS: its domain, and where it sends other queries."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import listed, sides
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.services import (
    DnsForward,
    DnsZones,
    KubeletDomain,
    Service,
    StubResolver,
)
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import Label, Violation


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
                f"the kubelet has pods search {name}, but the cluster's names are under "
                f"{listed(sorted(served))}: short Service names do not resolve",
                sides(*(each.label(f"pods search {name}") for each in same), *others[:2]),
                f"use one domain everywhere: {name} or {min(served)}",
            )


def forward_loop(cluster: Cluster) -> Iterator[Violation]:
    for forward in cluster.all(DnsForward):
        if cause := _comes_back(cluster, forward):
            yield Violation(
                "the cluster's DNS forwards queries to itself: CoreDNS exits, or runs "
                "out of memory",
                sides(*cause),
                "forward to real upstream servers; with systemd-resolved, give the kubelet "
                "/run/systemd/resolve/resolv.conf",
            )


def _comes_back(cluster: Cluster, forward: DnsForward) -> list[Label]:
    target = forward.target
    if target is None:
        stubs = cluster.all(StubResolver) if forward.own_port == 53 else []
        return (
            [stubs[0].label("this file names 127.0.0.53"), forward.label("and is used here")]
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
        if service.is_dns and ip == target.ip and service.name in ("kube-dns", "coredns")
        for label in (forward.label("forwards here"), service.label("its own Service", at))
    ]
