"""What all balancers in front of API servers share."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import Label, Problem, Violation
from kubelint_net.syntax.text import Text

_API_NAME = Pattern(r"(?i)(?:kube|k8s)\S*api|api-?server|(?:kube|k8s)\S*master|control.?plane")
# Talos's own API, and where RKE2's and OpenShift's nodes join, are on the control planes too.
_OTHER_PORTS = (":50000", ":50001", ":9345", ":22623")


def leads_to_api(names: list[str], servers: list[Text]) -> bool:
    if any(server.value.endswith(":6443") for server in servers):
        return True
    is_other = any(server.value.endswith(_OTHER_PORTS) for server in servers)
    return not is_other and any(_API_NAME.search(name[:200]) for name in names)


def repeated(servers: list[Text]) -> Iterator[Problem]:
    known = (each for each in servers if re.fullmatch(r"(?!127\.|0\.)[\d.]+:\d+", each.value))
    for first, *others in grouped(known, str).values():
        if others:
            message = (
                f"two API servers of the balancer are at {first}: one machine gets no requests"
            )
            labels = (Label(others[0].at, "the second"), Label(first.at, "the first"))
            yield Problem(
                "duplicate-address", Violation(message, labels, "write the other's address")
            )
