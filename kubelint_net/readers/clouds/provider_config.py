"""A cloud provider's own config, for AWS and for OpenStack."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.model.facts.cloud import AddressFilter, ConfiguredClusterId
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import closest
from kubelint_net.model.violation import MalformedError, problem
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.gcfg import GcfgSetting, parse_gcfg
from kubelint_net.syntax.templates import has_template, is_marked
from kubelint_net.syntax.text import Text

OPENSTACK = "OpenStack"
NETWORK_KEYS = ("internal-network-name", "public-network-name", "address-sort-order")
_OURS = Pattern(r"(?im)^[ \t]*(?:auth-url|use-clouds|KubernetesCluster(?:ID|Tag))\s*=")
_FIRST_LINE = Pattern(r"(?:\s*[;#].*\n)*\s*\[\w+\]")


def read(file: File, reading: Reading) -> None:
    if not (_OURS.search(file.text.value) and _FIRST_LINE.match(file.text.value)):
        return
    is_template = file.is_template or has_template(file.text) or file.mentions("$")
    try:
        settings = list(parse_gcfg(file.text))
    except MalformedError as error:
        reading.give_up(file, None if is_template else error.problem)
        return
    out = reading.part(file)
    for setting in settings:
        is_id = setting.name in ("kubernetesclusterid", "kubernetesclustertag")
        if is_id and (value := out.known(setting.value)) and not value.value.isupper():
            out.add(ConfiguredClusterId(at=value.at, cluster_id=value.value))
    if any(setting.name in ("auth-url", "use-clouds") for setting in settings):
        _read_networking(settings, file.text.find(r"\[\w+\]") or file.text, out)


def _read_networking(settings: list[GcfgSetting], header: Text, out: Collector) -> None:
    values: dict[str, list[Text]] = {key: [] for key in NETWORK_KEYS}
    for section, name, key, value in settings:
        likely = closest(name, NETWORK_KEYS, 0.88)
        if likely == name and section == "networking":
            values[name] += filter(None, [value])
        elif likely and (likely == name or section == "networking"):
            advice = "move it under [Networking]" if likely == name else f"write `{likely}`"
            out.report(
                problem("unknown-key", key.at, f"the controller ignores `{key}` here", advice)
            )
            values["address-sort-order"].append(key)  # one mistake is one finding
    add_address_filter(header, values, out)


def add_address_filter(place: Text, values: dict[str, list[Text]], out: Collector) -> None:
    internal, public, order = (
        frozenset(text.value for text in values[key]) for key in NETWORK_KEYS
    )
    chosen = AddressFilter(
        at=place.at,
        cloud=OPENSTACK,
        internal=internal,
        public=public,
        is_ordered=bool(order) or any(map(is_marked, internal | public)),
        remedy="under [Networking], set internal-network-name to the network that nodes use",
    )
    out.add(chosen)
