"""The fixed addresses of Services."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import listed, named, range_labels, same_ranges, sides
from kubelint_net.model.addresses import IP, Network, nth
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.ranges import Range, Role
from kubelint_net.model.facts.services import KubeletDns, Service
from kubelint_net.model.violation import Violation


def known_service_ranges(cluster: Cluster) -> list[Range]:
    """All ranges that a clusterIP may come from; none unless all are known."""
    is_known = cluster.defining(Role.SERVICE) and cluster.knows(Topic.SERVICE_RANGE)
    return [same[0] for same in same_ranges(cluster.ranges(Role.SERVICE))] if is_known else []


def out_of_range(cluster: Cluster) -> Iterator[Violation]:
    ranges = known_service_ranges(cluster)
    for service in cluster.all(Service) if ranges else ():
        for ip, at in service.addresses:
            if any(ip in each.network for each in ranges):
                continue
            family = [each for each in ranges if each.network.version == ip.version] or ranges
            effect = ", and pods resolve no names" if service.is_dns else ""
            fitting = _fitting_address(cluster, service, ip, family[0].network)
            yield Violation(
                f"clusterIP {ip} of Service {service.name} is outside "
                f"{listed(map(named, family))}: the API server refuses the Service{effect}",
                sides(service.label("outside the range", at), *range_labels(family)),
                f"use an address in {family[0].network}"
                + (f", such as {fitting}" if fitting else ""),
            )


def _fitting_address(cluster: Cluster, service: Service, ip: IP, network: Network) -> IP | None:
    """What the kubelets already hand out, or else the same last number in the right range."""
    handed_out = [a.ip for kubelet in cluster.all(KubeletDns) for a in kubelet.addresses]
    taken = {a.ip for other in cluster.all(Service) for a in other.addresses}
    choices = [*(handed_out if service.is_dns else ()), nth(network, max(ip.packed[-1], 2))]
    return next((each for each in choices if each and each in network and each not in taken), None)
