"""The names in the API server's certificate."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import sides
from kubelint_net.model.addresses import HostPort
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.endpoints import (
    ApiClient,
    ApiServer,
    Certificate,
    Endpoint,
    Frontend,
    Vip,
)
from kubelint_net.model.facts.nodes import Node
from kubelint_net.model.violation import Label, Violation


def missing_name(cluster: Cluster) -> Iterator[Violation]:
    certificates = cluster.all(Certificate)
    if not certificates or not cluster.knows(Topic.ENDPOINT):
        return
    names = {name for certificate in certificates for name in certificate.names}
    # Each control plane's certificate has its own name and address.
    for node in cluster.all(Node):
        names |= {node.name.lower(), *(str(address.ip) for address in node.addresses)}
    for host, label in dict(_dialled(cluster)).items():
        if host not in names and f"*.{host.partition('.')[2]}" not in names:
            yield Violation(
                f"clients dial {host}, which the API server's certificate will not name: they "
                "refuse the connection",
                sides(label, certificates[0].label("the certificate's names")),
                certificates[0].remedy,
            )


def _dialled(cluster: Cluster) -> Iterator[tuple[str, Label]]:
    vips = cluster.all(Vip)
    has_no_name = not cluster.all(Endpoint) and not any(c.names for c in cluster.all(Certificate))
    is_for_api = cluster.all(Frontend) or any(vip.on_control_planes for vip in vips)
    if is_for_api and (has_no_name or (cluster.all(Frontend) and not cluster.all(Endpoint))):
        yield from ((str(vip.ip), vip.label("the VIP")) for vip in vips[:1])
    for client in cluster.all(ApiClient):
        if client.verifies and _is_no_control_plane(cluster, client.target):
            yield client.target.host, client.label(f"{client.owner} dials it")


def _is_no_control_plane(cluster: Cluster, target: HostPort) -> bool:
    """An address or name that might be a control plane's own is in its certificate."""
    fronts = {vip.ip for vip in cluster.all(Vip)} | {f.bind.ip for f in cluster.all(Frontend)}
    if target.is_loopback or (target.ip and target.ip in fronts):
        return True
    advertised = {server.advertised.ip for server in cluster.all(ApiServer) if server.advertised}
    own_names = [n.name for n in cluster.all(Node) if advertised & {a.ip for a in n.addresses}]
    return target.ip is None and bool(own_names) and all(own_names)
