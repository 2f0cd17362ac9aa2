"""A cluster as plain data. schemas/map.schema.json describes it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from kubelint_net.model import setup
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.endpoints import Endpoint, Vip
from kubelint_net.model.facts.load_balancers import AddressRequest, Pool
from kubelint_net.model.facts.nodes import ClusterNode
from kubelint_net.model.facts.pod_network import AddedNetwork, Encapsulation, Mtu
from kubelint_net.model.facts.ranges import Range, Relation, Role
from kubelint_net.model.facts.services import DnsCache, KubeletDns, Service
from kubelint_net.model.facts.version import KubernetesVersion
from kubelint_net.model.location import Location
from kubelint_net.model.machines import merged
from kubelint_net.model.pool_use import free_stretches, holders
from kubelint_net.model.sorting import grouped

Entry = dict[str, Any]
_Rows = Iterator[tuple[Location, Entry]]


def describe(cluster: Cluster, shown: Callable[[str], str]) -> dict[str, list[Entry]]:
    """`shown` turns a project path into the one that the user sees."""
    sections = {
        name: _distinct(row | place(at, shown) for at, row in rows)
        for name, rows in located_rows(cluster).items()
    }
    return sections | {"pools": _distinct(_pool(cluster, p, shown) for p in cluster.all(Pool))}


def _pool(cluster: Cluster, pool: Pool, shown: Callable[[str], str]) -> Entry:
    taken = [
        {"address": str(ip), "kind": kind, "name": name, "namespace": namespace} | place(at, shown)
        for ip, kind, name, namespace, at in holders(cluster, pool)
    ]
    free = [str(a) if a == b else f"{a}-{b}" for a, b in free_stretches(cluster, pool)]
    row = {"name": pool.name, "owner": pool.owner, "written": pool.written}
    return row | {"holders": taken, "free": free} | place(pool.at, shown)


def _distinct(rows: Iterator[Entry]) -> list[Entry]:
    """One line may reach many machines."""
    return list({repr(row): row for row in rows}.values())


def located_rows(cluster: Cluster) -> dict[str, _Rows]:
    return {
        "ranges": _ranges(cluster),
        "nodes": _nodes(cluster),
        "endpoints": _endpoints(cluster),
        "vips": _vips(cluster),
        "dns": _dns(cluster),
        "services": _services(cluster),
        "balancer_addresses": _balancer_addresses(cluster),
        "pod_networks": _pod_networks(cluster),
        "proxies": ((p.at, {"mode": mode}) for mode, p in setup.proxy_modes(cluster).items()),
        "domains": _domains(cluster),
        "versions": _versions(cluster),
        "node_masks": _node_masks(cluster),
    }


def place(at: Location, shown: Callable[[str], str]) -> Entry:
    return {"default": bool(at.default), "path": shown(at.path), "line": at.line}


def _ranges(cluster: Cluster) -> _Rows:
    intended = cluster.intended()
    order = (list(Role).index, list(Relation).index)
    for each in sorted(cluster.all(Range), key=lambda r: (order[0](r.role), order[1](r.relation))):
        if each.relation not in (Relation.INTENDED, Relation.UNUSED) or each in intended:
            row = {"role": each.role.value, "cidr": str(each.network), "owner": each.owner}
            row["relation"] = each.relation.value
            yield each.at, row | ({"written": each.piece_of} if each.piece_of else {})


def _nodes(cluster: Cluster) -> _Rows:
    for node in merged(cluster.all(ClusterNode)):
        addresses = [str(address.ip) for address in node.addresses]
        yield (
            node.at,
            {"name": node.name, "addresses": addresses, "roles": sorted(map(str, node.roles))},
        )


def _endpoints(cluster: Cluster) -> _Rows:
    for endpoint in cluster.all(Endpoint):
        target = endpoint.target
        behind = endpoint.address or target.address
        address = str(behind.ip) if behind else None
        yield endpoint.at, {"host": target.host, "port": target.port, "address": address}


def _vips(cluster: Cluster) -> _Rows:
    for vip in cluster.all(Vip):
        yield vip.at, {"address": str(vip.ip), "owner": vip.owner, "on_link": vip.on_link}


def _dns(cluster: Cluster) -> _Rows:
    kinds = {
        "service": [each.addresses for each in cluster.all(Service) if each.is_dns],
        "cache": [each.addresses for each in cluster.all(DnsCache)],
        "kubelet": [each.addresses for each in cluster.all(KubeletDns) if not each.other_guesses],
    }
    for kind, lists in kinds.items():
        for addresses in lists:
            yield from ((at, {"kind": kind, "address": str(ip)}) for ip, at in addresses)


def _services(cluster: Cluster) -> _Rows:
    for service in cluster.all(Service):
        for ip, at in () if service.is_dns else service.addresses:
            yield at, {"name": service.name, "namespace": service.namespace, "address": str(ip)}


def _balancer_addresses(cluster: Cluster) -> _Rows:
    for each in cluster.all(AddressRequest):
        asker = each.asker
        if each.ip and not (each.is_external or asker.doubt):
            whose = {"kind": asker.kind, "name": asker.name, "namespace": asker.namespace}
            yield each.at, {"address": str(each.ip)} | whose


def _pod_networks(cluster: Cluster) -> _Rows:
    for network in setup.pod_networks(cluster):
        tunnel = setup.trait(cluster, network.name, Encapsulation)
        mtu = setup.trait(cluster, network.name, Mtu)
        row = {
            "name": network.name,
            "encapsulation": tunnel.kind if tunnel else None,
            "mtu": mtu.size if mtu else None,
            "chained": isinstance(network, AddedNetwork) and network.is_chained,
        }
        yield network.at, row


def _domains(cluster: Cluster) -> _Rows:
    for name, same in grouped(setup.domains(cluster), lambda each: each[0]).items():
        yield min((fact.at for _, fact in same), key=lambda at: bool(at.default)), {"name": name}


def _versions(cluster: Cluster) -> _Rows:
    for each in setup.stated_first(cluster.all(KubernetesVersion), lambda each: each.number):
        yield each.at, {"version": each.number, "minor": int(each.number.split(".")[1])}


def _node_masks(cluster: Cluster) -> _Rows:
    for family, masks in grouped(setup.node_masks(cluster), lambda each: each.version).items():
        for each in setup.stated_first(masks, lambda each: each.prefix):
            yield each.at, {"family": family, "prefix": each.prefix}
