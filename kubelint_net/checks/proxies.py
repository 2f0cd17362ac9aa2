"""An HTTP proxy, which cannot reach into the cluster."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import listed, named, range_labels, same_ranges, sides
from kubelint_net.model.addresses import contains
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.machines import (
    HttpProxy,
)
from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.violation import Violation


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
