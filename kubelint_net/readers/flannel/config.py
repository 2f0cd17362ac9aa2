"""The JSON that flanneld reads from etcd or from net-conf.json."""

from __future__ import annotations

from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.facts.ranges import Relation, Role
from kubelint_net.model.part import POD_NETWORK
from kubelint_net.model.violation import MalformedError, problem
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.documents import parse_data
from kubelint_net.syntax.templates import has_template, is_marked
from kubelint_net.syntax.text import Text


def read_config(text: Text, out: Collector, *, kube_mode: bool) -> None:
    """In `kube_mode` each node's block is the cluster's; else flannel leases its own."""
    out.part.supplies = POD_NETWORK
    try:
        config = parse_data(text, as_json=True)
    except MalformedError as error:
        culprit = error.problem.violation.labels[0].at
        line = text.value.split("\n")[culprit.line - text.at.line :][:1]
        is_template = has_template(text) or any(is_marked(each.strip("{} ")) for each in line)
        out.add(Unknown(at=culprit, topic=Topic.POD_RANGE, reported=not is_template))
        out.report(None if is_template else error.problem)
        return
    relation = Relation.COVERS if kube_mode else Relation.LEASES
    for key, switch, default, family in (
        ("Network", "EnableIPv4", True, 4),
        ("IPv6Network", "EnableIPv6", False, 6),
    ):
        enabled = config.any_case(switch).boolean
        if not (default if enabled is None else enabled):
            continue
        value = config.any_case(key).text
        if value and (padded := value.find(r"(?:^|\.)(0[0-9]+)(?=[./])", 1)):
            message = f"flannel refuses the leading zero in `{value}`"
            out.report(problem("invalid-address", padded.at, message, "remove the zero"))
        for found in out.ranges(value, Role.POD, "flannel", relation, single=True):
            if found.network.version != family:
                out.part.facts.remove(found)
                message = f"flannel's {key} takes an IPv{family} range, not {found.network}"
                advice = "put IPv4 in Network, and IPv6 in IPv6Network with EnableIPv6"
                out.report(problem("invalid-address", found.at, message, advice))
