"""What a node's own set-up does to Kubernetes: its addresses, its routes, its proxy and its MTU."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks import cloud_addresses
from kubelint_net.checks.sides import listed, named, range_labels, same_ranges, sides
from kubelint_net.model.addresses import contains
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.machines import (
    AddressChoice,
    ExclusiveOption,
    HttpProxy,
    Interface,
    MisleadingRoute,
)
from kubelint_net.model.facts.pod_network import Mtu, PodNetwork, UsesCni
from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.paths import installed_root
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import Violation

_USUAL_MTU = 1500


def ambiguous_address(cluster: Cluster) -> Iterator[Violation]:
    yield from cloud_addresses.unsettled(cluster)
    for route in cluster.all(MisleadingRoute)[:1] if cluster.knows() else ():
        for owner, choices in grouped(cluster.all(AddressChoice), lambda each: each.owner).items():
            if any(choice.pinned for choice in choices):
                continue
            choice = choices[0]
            yield Violation(
                f"nothing tells {owner} which interface to use, so it takes {route.why}",
                sides(
                    choice.label("it follows the default route"), route.label("a second interface")
                ),
                choice.remedy,
            )


def proxied_ranges(cluster: Cluster) -> Iterator[Violation]:
    ranges = [same[0] for same in same_ranges(cluster.effective(Role.SERVICE, Role.POD))]
    for proxy in cluster.all(HttpProxy):
        missing = [r for r in ranges if not any(contains(each, r.network) for each in proxy.exempt)]
        if missing:
            yield Violation(
                f"{proxy.owner} sends its requests for {listed(map(named, missing))} to the HTTP "
                "proxy, which cannot reach them",
                sides(proxy.label("not exempt here"), *range_labels(missing)),
                f"add {','.join(str(each.network) for each in missing)} to NO_PROXY",
            )


def mtu(cluster: Cluster) -> Iterator[Violation]:
    network = next((each for each in cluster.all(PodNetwork) if each.overhead is not None), None)
    links = [nic for nic in cluster.all(Interface) if nic.mtu]
    widest = max(links, key=lambda nic: nic.mtu or 0, default=None)
    for stated in cluster.all(Mtu) if network else ():
        assert network is not None
        if stated.docker_only and (cluster.all(UsesCni) or not network.feeds_docker):
            continue
        header = 0 if stated.has_header else network.overhead or 0
        # With no link stated, only the usual size itself shows that the header was forgotten.
        link = widest.mtu if widest else _USUAL_MTU if stated.size == _USUAL_MTU else None
        if link is None or stated.size + header <= link:
            continue
        labels = [stated.label(f"MTU {stated.size}"), network.label(f"{network.name}'s tunnel")]
        yield Violation(
            f"{stated.owner}'s MTU of {stated.size} does not fit a link of {link}"
            + (f" with {header} bytes of header" if header else "")
            + ": large packets between nodes are lost",
            sides(*labels, *([widest.label(f"the link takes {link}")] if widest else [])),
            f"set it to {link - header} or less",
        )


def option_given_twice(cluster: Cluster) -> Iterator[Violation]:
    options = grouped(
        cluster.all(ExclusiveOption), lambda o: (o.owner, o.name, installed_root(o.at.path))
    )
    for (owner, name, root), same in options.items():
        if root is not None and len({option.is_flag for option in same}) == 2:
            yield Violation(
                f"{owner} refuses to start with {name} both as a flag and in its config file",
                sides(
                    *(each.label("as a flag" if each.is_flag else "in the file") for each in same)
                ),
                "keep one of them",
            )
