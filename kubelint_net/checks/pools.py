"""Load-balancer pools."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product

from kubelint_net.checks.sides import listed, range_labels, sides
from kubelint_net.model.addresses import IP, contains, overlap, overlapping_pairs, private_block
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.endpoints import Endpoint, Vip
from kubelint_net.model.facts.load_balancers import (
    AddressRequest,
    Announcement,
    OpenRequest,
    Pool,
)
from kubelint_net.model.facts.machines import Interface
from kubelint_net.model.facts.nodes import ClusterNode, NodePool
from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.sorting import grouped
from kubelint_net.model.spelling import closest
from kubelint_net.model.violation import Label, Severity, Violation


def conflict(cluster: Cluster) -> Iterator[Violation]:
    pools = cluster.all(Pool)
    served = {request.ip for request in cluster.all(AddressRequest) if request.serves_api}
    asked = {request.ip for request in cluster.all(AddressRequest) if not request.is_external}
    asked -= served
    for pool in pools:
        taken = {
            ip: node.label(f"{node.name or 'a node'} is at {ip}", at)
            for node in cluster.all(ClusterNode)
            for ip, at in node.own_addresses
            if pool.hands_out(ip)
        }
        vips = (vip for vip in cluster.all(Vip) if pool.hands_out(vip.ip) and vip.ip not in served)
        # If nothing else asks for it, the endpoint may be a Service's that the files do not show.
        dialled = {
            ip: endpoint.label(f"the endpoint is {ip}", at)
            for endpoint in cluster.all(Endpoint)
            for ip, at in filter(None, [endpoint.dialled])
            if pool.hands_out(ip) and ip in asked
        }
        # A pool of just the node's address is a known way to do without a balancer.
        is_meant = bool(taken or dialled) and pool.size == 1
        taken = dialled | taken | {vip.ip: vip.label(f"the VIP is {vip.ip}") for vip in vips}
        if taken:
            is_latent = _all_pin_others(cluster, taken.keys())
            who = "the first Service that pins no address" if is_latent else "a Service"
            yield Violation(
                f"the pool {pool.written} holds {listed(taken)}, already in use: {who} can be "
                "given it, which cuts off the machine that has it",
                sides(pool.label("the pool"), *list(taken.values())[:3]),
                f"shrink or move the pool to leave out {listed(taken)}",
                Severity.WARNING if is_meant or is_latent else None,
            )
    for pool, drawn in product(pools, cluster.all(NodePool)):
        shared = (
            max(a[0], b[0]) for a, b in product(pool.networks, drawn.networks) if overlap(a, b)
        )
        if any(pool.hands_out(ip) and drawn.hands_out(ip) for ip in shared):
            yield Violation(
                f"the pool {pool.written} overlaps {drawn.written}, from which machines get their "
                "addresses: a Service and a node can be given the same",
                sides(pool.label("the pool"), drawn.label("the machines' addresses")),
                "keep the two apart",
            )
    exclusive = (pool for pool in pools if not pool.rules.may_overlap)
    for same_owner in grouped(exclusive, lambda pool: pool.owner).values():
        for one, other in overlapping_pairs(same_owner, lambda pool: pool.networks):
            if one.at != other.at:
                yield Violation(
                    f"the pools {other.written} and {one.written} overlap: {one.owner} refuses one",
                    sides(other.label(f"pool {other.name}"), one.label(f"pool {one.name}")),
                    "give each address to one pool",
                )


def _all_pin_others(cluster: Cluster, taken: Iterable[IP]) -> bool:
    pinned = [each for each in cluster.all(AddressRequest) if not each.is_external]
    asked_for = {each.asker.asks_for for each in pinned}
    unpinned = (each for each in cluster.all(OpenRequest) if each.asker.kind not in asked_for)
    return bool(pinned) and not any(unpinned) and {each.ip for each in pinned}.isdisjoint(taken)


def off_link(cluster: Cluster) -> Iterator[Violation]:
    # An interface with no stated address may be on any network.
    if any(not nic.ips for nic in cluster.all(Interface)) or not cluster.knows(Topic.NETWORK):
        return
    for pool in cluster.all(Pool):
        ways = [way for way in cluster.all(Announcement) if way.covers(pool)]
        if (
            ways
            and all(way.on_node_link for way in ways)
            and (others := _links_without(cluster, pool))
        ):
            yield Violation(
                f"{pool.owner} announces {pool.written} by ARP, but the nodes are on another "
                "network: nothing asks for those addresses there",
                sides(pool.label("the pool"), ways[0].label("announced on layer 2"), *others[:2]),
                "use free addresses on the nodes' network, or announce the pool by BGP",
            )


def _links_without(cluster: Cluster, pool: Pool) -> list[Label]:
    """What shows that the nodes are elsewhere: their stated links, or another private block."""
    first = pool.networks[0]
    links = [link for link in cluster.ranges(Role.NODE) if link.network.version == first.version]
    if links:
        is_inside = all(any(contains(link.network, n) for link in links) for n in pool.networks)
        return [] if is_inside else range_labels(links)
    block = private_block(first.network_address)
    held = [(node, address) for node in cluster.all(ClusterNode) for address in node.own_addresses]
    may_be_there = any(private_block(address.ip) in (None, block) for _, address in held)
    if not block or may_be_there or not cluster.knows(Topic.NODE):
        return []
    return [node.label(f"a node is at {ip}", at) for node, (ip, at) in held]


def not_announced(cluster: Cluster) -> Iterator[Violation]:
    pools = [pool for pool in cluster.all(Pool) if pool.rules.announced_in]
    # A file that is checked alone has no name, and its advertisement may be in any other.
    if not (pools and cluster.name and cluster.knows(Topic.POOL)):
        return
    ways = [way for way in cluster.all(Announcement) if way.owner == pools[0].owner]
    if not any((ways, cluster.all(AddressRequest), cluster.all(OpenRequest))):
        return  # nothing here uses the pool, so the rest of it is kept elsewhere
    silent = {pool.name: pool for pool in pools[::-1] if not any(way.covers(pool) for way in ways)}
    names = {pool.name for pool in cluster.all(Pool)}
    lost = [(way, name, at) for way in ways for name, at in way.pools if name not in names]
    for way, name, at in lost:
        meant = silent.pop(closest(name, silent, 0) or "", None)
        labels = [meant.label(f"nothing announces the pool {meant.name}")] if meant else []
        yield Violation(
            f"{way.owner} is told to announce the pool `{name}`, which does not exist"
            + (f": nothing answers for the addresses of {meant.name}" if meant else ""),
            (way.label("no pool has this name", at), *labels),
            f"write `{meant.name}`" if meant else f"name one of {listed(sorted(names))}",
            None if meant else Severity.NOTE,
        )
    for name, pool in silent.items():
        others = [way.label("it names other pools") for way in ways]
        yield Violation(
            f"no advertisement covers the pool {name}: Services get its addresses, but nothing "
            "answers for them",
            sides(pool.label("not announced"), *others[:2]),
            f"add `{name}` to {pool.rules.announced_in}",
        )
