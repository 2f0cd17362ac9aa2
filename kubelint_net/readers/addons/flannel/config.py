"""The JSON that flanneld reads from etcd or from net-conf.json."""

from __future__ import annotations

from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.facts.pod_network import PodNetwork, UsesCni
from kubelint_net.model.facts.ranges import Range, Relation, Role
from kubelint_net.model.part import POD_NETWORK
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError, problem
from kubelint_net.readers.addons.flannel.backend import read_backend
from kubelint_net.readers.addons.flannel.subnets import read_subnets
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.schema_keys import key_problems
from kubelint_net.readers.shared.installed_network import add_network
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.templates import has_template
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

TOOL = "flannel"
_BARE_STAND_IN = Pattern(r":\s*(?:[$<@%]|__|[A-Z]+_[A-Z_]+\b)")


def read_config(text: Text, out: Collector, *, kube_mode: bool, image: str = "") -> None:
    """In `kube_mode` each node's block is the cluster's; else flannel leases its own."""
    out.part.supplies = POD_NETWORK
    try:
        config = parse_data(text, as_json=True)
    except MalformedError as error:
        is_template = has_template(text) or _BARE_STAND_IN.search(text.value)
        at = error.problem.at
        reason = "it is no JSON until its template is filled in" if is_template else ""
        out.add(Unknown(at=at, topic=Topic.POD_RANGE, reported=not is_template, reason=reason))
        out.report(None if is_template else error.problem)
        return
    out.report(*key_problems(config, TOOL, "config", TOOL))
    ranges: list[Range] = []
    if config.any_case("EnableIPv4").boolean is not False:
        ranges += _read_family(config, "", out, kube_mode=kube_mode)
    if config.any_case("EnableIPv6").boolean:
        ranges += _read_family(config, "IPv6", out, kube_mode=kube_mode)
    at = ranges[0].at if ranges else config.anchor.at
    overhead = read_backend(
        config.any_case("Backend"), out, dual_stack=len(ranges) > 1, image=image
    )
    network = PodNetwork(
        at=at, name=TOOL, uses_node_blocks=kube_mode, feeds_bridge=not kube_mode, overhead=overhead
    )
    out.add(network)
    add_network(TOOL, config.anchor, out)
    if kube_mode:
        out.add(UsesCni(at=at))


def _read_family(config: Node, prefix: str, out: Collector, *, kube_mode: bool) -> list[Range]:
    key, family = f"{prefix}Network", 6 if prefix else 4
    value = config.any_case(key).text
    if value and (padded := value.find(r"(?:^|\.)(0[0-9]+)(?=[./])", 1)):
        message = f"flannel refuses the leading zero in `{value}`"
        out.report(problem("invalid-address", padded.at, message, "remove the zero"))
    relation = Relation.COVERS if kube_mode else Relation.LEASES
    ranges = out.ranges(value, Role.POD, TOOL, relation, single=True)
    for found in ranges:
        if found.network.version != family:
            out.part.facts.remove(found)
            message = f"flannel's {key} takes an IPv{family} range, not {found.network}"
            advice = "put IPv4 in Network, and IPv6 in IPv6Network with EnableIPv6"
            out.report(problem("invalid-address", found.at, message, advice))
            return []
        if not kube_mode:
            read_subnets(config, prefix, found, out)
    return ranges
