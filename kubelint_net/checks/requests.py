"""The addresses that Services, Gateways and releases ask for."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from kubelint_net.checks.sides import listed, sides
from kubelint_net.model.addresses import IP, usual_link
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.facts.endpoints import Vip
from kubelint_net.model.facts.load_balancers import (
    AddressRequest,
    AnyAddressServed,
    Asker,
    Attachment,
    Pool,
)
from kubelint_net.model.facts.nodes import ClusterNode
from kubelint_net.model.pool_use import next_free
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import Label, Severity, Violation

_MOST_COMPARED, _MOST_SHOWN = 50, 4


def conflict(cluster: Cluster) -> Iterator[Violation]:
    live = [each for each in cluster.all(AddressRequest) if not _is_ignored(cluster, each)]
    for same in grouped(live, lambda each: each.ip or (each.variable, each.source)).values():
        if violation := _against_node(cluster, same) or _against_each_other(cluster, same):
            yield violation


def _is_ignored(cluster: Cluster, request: AddressRequest) -> bool:
    """The annotation of a balancer that was replaced."""
    is_replaced = cluster.all(Pool) and not _pools_for(cluster, request)
    return bool(request.needs_sharing_key and is_replaced) and cluster.knows(Topic.POOL)


def _pools_for(cluster: Cluster, request: AddressRequest) -> list[Pool]:
    return [pool for pool in cluster.all(Pool) if request.owner in ("", pool.owner)]


def _is_announced(cluster: Cluster, request: AddressRequest) -> bool:
    """Else it only names an address that reaches the nodes anyway."""
    has_balancer = any((request.owner, cluster.all(Pool), cluster.all(AnyAddressServed)))
    return has_balancer and not (request.is_external or _is_ignored(cluster, request))


def _against_node(cluster: Cluster, same: list[AddressRequest]) -> Violation | None:
    ip, asking = same[0].ip, [each for each in same if _is_announced(cluster, each)]
    owners = [(n, at) for n in cluster.all(ClusterNode) for own, at in n.own_addresses if own == ip]
    # A pool of just that address is meant, and an API server may advertise its Service's.
    is_meant = any(ip and pool.holds(ip) and pool.size == 1 for pool in cluster.all(Pool))
    if not (asking and owners) or is_meant or any(each.serves_api for each in same):
        return None
    (node, at), first = owners[0], asking[0]
    return Violation(
        f"{first.asker} asks for {ip}, which is the address of {node.name or 'a node'}: two hosts "
        "answer for it",
        sides(*_labels(asking[:_MOST_SHOWN]), node.label("the node has it", at)),
        _other_address(cluster, first),
        _severity(first.asker),
    )


def _against_each_other(cluster: Cluster, same: list[AddressRequest]) -> Violation | None:
    clashes = [
        (one, other, why)
        for one, other in combinations(same[:_MOST_COMPARED], 2)
        if not _is_one(one, other) and (why := _obstacle(cluster, one, other))
    ]
    if not clashes:
        return None
    sure = [clash for clash in clashes if not (clash[0].asker.doubt or clash[1].asker.doubt)]
    one, other, why = (sure or clashes)[0]
    rivals = list({r.asker: r for clash in sure or clashes for r in clash[:2]}.values())[::-1]
    advice = _other_address(cluster, rivals[0])
    if not one.ports & other.ports:
        advice += "; to share it on different ports, give each the same sharing key"
    return Violation(
        f"{listed(each.asker for each in rivals)} {'all' if rivals[2:] else 'both'} ask for "
        f"{one.ip or one.variable}, {why}: only one is reached there",
        sides(
            *_labels(rivals[:_MOST_SHOWN]),
            *(each.label("the address is set here") for each in rivals[:_MOST_SHOWN]),
        ),
        advice,
        _severity(one.asker, other.asker),
        unshown=tuple(_labels(rivals[_MOST_SHOWN:])),
    )


def _is_one(one: AddressRequest, other: AddressRequest) -> bool:
    """Or an object and its settings, or a values file and what is made of it."""
    is_for_it = one.asker.asks_for == other.asker.kind or other.asker.asks_for == one.asker.kind
    is_doubted = one.asker.doubt or other.asker.doubt
    is_copy = bool(is_doubted) and one.asked_at == other.asked_at
    return is_for_it or is_copy or one.asker.may_be(other.asker)


def _obstacle(cluster: Cluster, one: AddressRequest, other: AddressRequest) -> str:
    """Why the two cannot share their address."""
    if common := one.ports & other.ports:
        return f"on port {min(common).number}"
    keys = {one.sharing_key, other.sharing_key}
    if not (_needs_key(cluster, one) and _needs_key(cluster, other)):
        return ""
    if "" in keys:
        return "and only one has a sharing key" if len(keys) > 1 else "with no sharing key"
    return "with different sharing keys" if len(keys) > 1 and "*" not in keys else ""


def _needs_key(cluster: Cluster, request: AddressRequest) -> bool:
    """Clouds, and balancers with no pool of their own, share an address if the ports differ."""
    if request.is_external or request.owner:
        return request.needs_sharing_key and not request.is_external
    has_pools = any(not pool.rules.may_overlap for pool in cluster.all(Pool)) or any(
        each.topic is Topic.POOL for each in cluster.all(Unknown)
    )
    # With no pool in the files, any sharing key shows what kind of balancer there is.
    showing = [request] if cluster.all(Pool) else cluster.all(AddressRequest)
    has_keys = any(each.sharing_key for each in showing)
    return (has_pools or has_keys) and not cluster.all(AnyAddressServed)


def on_vip(cluster: Cluster) -> Iterator[Violation]:
    for ip, (vip, *_) in grouped(cluster.all(Vip), lambda vip: vip.ip).items():
        same = [r for r in cluster.all(AddressRequest) if r.ip == ip and _is_announced(cluster, r)]
        # A pool that holds the VIP is the finding, and so is a clash with the API's own Service.
        is_pooled = any(pool.hands_out(ip) for pool in cluster.all(Pool))
        if same and not is_pooled and not any(each.serves_api for each in same):
            yield Violation(
                f"{same[0].asker} asks for {ip}, which is the VIP of {vip.owner}: two hosts answer "
                "for it, and clients of the API reach the wrong one",
                sides(*_labels(same[:_MOST_SHOWN]), vip.label("the VIP")),
                _other_address(cluster, same[0]),
                _severity(same[0].asker),
            )


def outside_pool(cluster: Cluster) -> Iterator[Violation]:
    if cluster.all(AnyAddressServed) or not cluster.knows(Topic.POOL):
        return
    # To ask for one of these is another rule's mistake, or none.
    machines = {address.ip for node in cluster.all(ClusterNode) for address in node.own_addresses}
    machines.update(vip.ip for vip in cluster.all(Vip))
    strays = [
        (request, ip)
        for request in cluster.all(AddressRequest)
        if (ip := request.ip) and ip not in machines and (pools := _pools_for(cluster, request))
        if not any(pool.holds(ip) for pool in pools)
    ]

    def cause(stray: tuple[AddressRequest, IP]) -> object:
        """A pool that serves no request may be what is wrong, for all that were meant for it."""
        request, ip = stray
        idle = _idle_pools(cluster, request)
        if len(idle) == len(_pools_for(cluster, request)):
            return request.is_external
        meant_for = usual_link(ip) if idle else ip
        return meant_for, request.is_external

    for same in grouped(strays, cause).values():
        yield _outside(cluster, sorted((r for r, _ in same), key=lambda r: bool(r.asker.doubt)))


def _idle_pools(cluster: Cluster, request: AddressRequest) -> list[Pool]:
    asked = [each.ip for each in cluster.all(AddressRequest) if each.ip]
    return [pool for pool in _pools_for(cluster, request) if not any(map(pool.holds, asked))]


def _outside(cluster: Cluster, same: list[AddressRequest]) -> Violation:
    first, pools = same[0], _pools_for(cluster, same[0])
    askers = list(dict.fromkeys(str(each.asker) for each in same))
    asked = [each.label("in no pool") for each in same]
    shown = [*asked, *(pool.label("a pool") for pool in pools[:3])]
    advice = f"ask for an address in {listed(pool.written for pool in pools)}"
    if free := first.ip and next_free(cluster, pools, first.ip):
        advice += f", such as {free}"
    advice += ", or widen a pool"
    is_many = len({each.ip for each in same}) > 1
    if is_many:
        idle = _idle_pools(cluster, first)[0]
        shown.insert(0, idle.label("no address that is asked for is in this pool"))
        advice = f"correct the pool {idle.written}, or move each of these addresses into it"
    effect = "they stay pending" if askers[1:] else "it stays pending"
    return Violation(
        f"{listed(askers)} {'ask' if askers[1:] else 'asks'} for {listed(r.ip for r in same)}, "
        f"which {'are' if is_many else 'is'} in no pool: "
        + ("as an external IP, it needs a route of its own" if first.is_external else effect),
        sides(*shown, *_labels(same[:1])),
        advice,
        Severity.NOTE if first.is_external else _severity(first.asker),
    )


def duplicate_attachment(cluster: Cluster) -> Iterator[Violation]:
    pinned = grouped(cluster.all(Attachment), lambda each: (each.network, each.ip))
    for (network, ip), (first, *others) in pinned.items():
        if rivals := [each for each in others if not each.asker.may_be(first.asker)]:
            pods = [*rivals[:_MOST_SHOWN], first]
            yield Violation(
                f"the pods of {listed(each.asker for each in pods)} have the same address on the "
                f"network {network}, {ip}: only one is reached",
                sides(*(each.label(f"{each.asker} pins it") for each in pods)),
                f"give {rivals[0].asker} its own address",
                _severity(rivals[0].asker, first.asker),
            )


def _labels(requests: list[AddressRequest]) -> Iterator[Label]:
    for each in requests:
        doubt = f", though {each.asker.doubt}" if each.asker.doubt else ""
        yield each.label(f"{each.asker} asks for it{doubt}", each.asked_at)


def _severity(*askers: Asker) -> Severity | None:
    return Severity.NOTE if any(asker.doubt for asker in askers) else None


def _other_address(cluster: Cluster, request: AddressRequest) -> str:
    free = request.ip and next_free(cluster, _pools_for(cluster, request), request.ip)
    advice = f"give {request.asker} an address of its own"
    return f"{advice}, such as {free}, the next free one in the pool" if free else advice
