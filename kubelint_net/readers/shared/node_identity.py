"""A node's name, and what the programs on a node are told of it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kubelint_net.model.addresses import Address
from kubelint_net.model.facts.machines import OwnClaim
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import closest
from kubelint_net.model.violation import Problem, Severity, problem
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.syntax.templates import is_marked, is_stand_in_word
from kubelint_net.syntax.text import Text, quoted
from kubelint_net.syntax.typography import find_typography

_LABEL = r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"
DNS_NAME = Pattern(rf"(?=.{{1,253}}$){_LABEL}(\.{_LABEL})*")
MEANT_AS_ADDRESS = Pattern(r"""["'“”]?[0-9]+(\.[0-9]*){2,}(/[0-9]+)?["'“”,]?|[0-9a-fA-F:]*::.*""")
_STAND_IN = Pattern(r"(?i).*(name|_ip|addr|address)|your.*|x{3,}")


def node_name(text: Text | None, out: Collector, *, matched_by: str = "") -> Text | None:
    """A known name. The kubelet lowers its case, and an installer that is `matched_by` does not."""
    if not text or is_marked(text.value):
        return None
    name = text.value
    if DNS_NAME.fullmatch(name if matched_by else name.lower()):
        return None if name.isupper() and _STAND_IN.fullmatch(name) else text
    if is_stand_in_word(name) or _STAND_IN.fullmatch(name):
        return None
    effect = "it is not a DNS name, so the node cannot register"
    if DNS_NAME.fullmatch(name.lower()):
        effect = f"the kubelet registers it in lower case, so {matched_by} does not find the node"
    fitting = re.sub(r"[^a-z0-9.]+", "-", name.lower()).strip("-.")
    mistake = problem(
        "invalid-hostname",
        text.at,
        f"node name {quoted(name)}: {effect}",
        f"write {quoted(fitting)}",
    )
    out.report(find_typography(text) or mistake)
    return text


def claim_name(name: Text | None, owner: str, out: Collector) -> None:
    if name and (own := out.machine(name.at.path)):
        out.add(OwnClaim(at=name.at, machine=own, owner=owner, name=name.value.lower()))


def claim_address(
    address: Address | None, owner: str, out: Collector, *, binds: bool = False
) -> None:
    if address and (own := out.machine(address.at.path)):
        out.add(OwnClaim(at=address.at, machine=own, owner=owner, ip=address.ip, binds=binds))


def unknown_host(
    name: Text, defined: Iterable[str], effect: str, severity: Severity | None = None
) -> Problem:
    likely = closest(name.value, defined, 0.6)
    advice = f"write `{likely}`, or define the host" if likely else "define the host, or remove it"
    return problem(
        "unknown-host", name.at, f"no host is named {quoted(name)}: {effect}", advice, severity
    )
