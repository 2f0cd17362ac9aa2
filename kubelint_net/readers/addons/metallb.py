"""MetalLB's pools and advertisements, as objects or in the ConfigMap of v0.12 and before."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.release import Release
from kubelint_net.model.facts.load_balancers import Announcement, PoolRules
from kubelint_net.model.facts.pod_network import StrictArpNeeded
from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.documents import group_of, objects
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

TOOL = "MetalLB"
_ANNOUNCED_IN = "the `ipAddressPools` of an L2Advertisement or a BGPAdvertisement"


def read(file: File, reading: Reading) -> None:
    for found in objects(
        file, reading, "IPAddressPool", "L2Advertisement", "BGPAdvertisement", "ConfigMap"
    ):
        kind, name, spec = found["kind"].string, found.get("metadata.name").string, found["spec"]
        if kind == "ConfigMap" and (text := found.get("data.config").text):
            try:
                _read_legacy(parse_data(text), reading.part(file))
            except MalformedError as error:
                reading.give_up(file, None if text.has_hole else error.problem)
        elif group_of(found) == "metallb.io" and kind == "IPAddressPool":
            out = reading.part(file)
            out.part.supplies = f"MetalLB's pool {name}"
            rules = _rules(spec["autoAssign"], spec["avoidBuggyIPs"], out)
            for text in spec["addresses"].texts():
                announced_in = "" if is_marked(name) else _ANNOUNCED_IN
                out.pool(text, TOOL, name, rules._replace(announced_in=announced_in))
        elif group_of(found) == "metallb.io":
            _announce(
                found["kind"].span,
                spec["ipAddressPools"].texts(),
                reading.part(file),
                layer2=kind == "L2Advertisement",
                is_picky=bool(spec["interfaces"] or spec["nodeSelectors"]),
                may_select=bool(spec["ipAddressPoolSelectors"]),
            )


def read_mention(release: Release, reading: Reading) -> None:
    """A chart that is not in the project may make advertisements of its values."""
    out = reading.part(release.file)
    out.part.kubernetes = False
    _announce(release.anchor, [], out, layer2=False)


def read_values(release: Release, out: Collector) -> None:
    _read_legacy(release.values.get("configInline"), out)


def _read_legacy(config: Node, out: Collector) -> None:
    if config["address-pools"]:
        out.part.supplies = "MetalLB's config"
    for pool in config["address-pools"]:
        name, protocol = pool["name"].string, pool["protocol"]
        rules = _rules(pool["auto-assign"], pool["avoid-buggy-ips"], out)
        for text in pool["addresses"].texts():
            out.pool(text, TOOL, name, rules)
        _announce(protocol.span, pool["name"].texts(), out, layer2=protocol.string == "layer2")


def _rules(assigns: Node, avoids: Node, out: Collector) -> PoolRules:
    return PoolRules(
        assigns=bool(out.switch(assigns, True)),
        skips_0_and_255=out.switch(avoids, False) is not False,
    )


def _announce(
    place: Text,
    pools: list[Text],
    out: Collector,
    *,
    layer2: bool,
    is_picky: bool = False,
    may_select: bool = False,
) -> None:
    named = tuple((text.value, text.at) for text in pools if not is_marked(text.value))
    announcement = Announcement(
        at=place.at,
        owner=TOOL,
        pools=named,
        may_select=may_select or len(named) < len(pools),
        on_node_link=layer2 and not (is_picky or may_select),
    )
    out.add(announcement)
    if layer2:
        out.add(StrictArpNeeded(at=place.at, by=TOOL))
