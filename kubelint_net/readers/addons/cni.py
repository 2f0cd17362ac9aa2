"""CNI network configs and lists of them."""

from __future__ import annotations

import posixpath

from kubelint_net.artifacts.file import File
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.pod_network import Mtu, UsesCni
from kubelint_net.model.facts.ranges import Relation, Role
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError, problem
from kubelint_net.readers.addons.by_name import is_in_flannels_map
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.templates import has_template, is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_OWNER = "host-local"
_SUFFIXES = (".conf", ".conflist", ".json")
# Podman's and nerdctl's own networks, those that Multus adds, and Kubernetes objects.
_OTHER_NETWORK = Pattern(
    r'"(?:name|bridge)"\s*:\s*"(?:cni-)?(?:podman|nerdctl)\d*"|"nerdctlID"'
    r'|"type"\s*:\s*"(?:macvlan|ipvlan|(?:ib-)?sriov)"|\bapiVersion\W?\s*:'
)
# The runtimes' packages ship a config. With another subnet, someone has made it the cluster's.
_RUNTIME = Pattern(r'"name"\s*:\s*"(?:crio|containerd)')
_PACKAGED_SUBNETS = ('"10.85.0.0/16"', '"10.88.0.0/16"', '"1100:200::/24"')


def read(file: File, reading: Reading) -> None:
    is_json = file.name.endswith((".conflist", ".json")) or file.text.value.lstrip()[:1] == "{"
    is_packaged = _RUNTIME.search(file.text.value) and file.mentions(*_PACKAGED_SUBNETS)
    is_other = is_packaged or _OTHER_NETWORK.search(file.text.value)
    is_ours = is_json and not is_in_flannels_map(file) and not is_other
    if is_ours and _is_loaded(file, reading):
        out = reading.part(file)
        out.part.kubernetes = False
        read_plugins(file.text, out)


def _is_loaded(file: File, reading: Reading) -> bool:
    """Of the configs in net.d, the runtime takes the first by name."""
    if posixpath.basename(file.folder) != "net.d":
        return True

    def is_before(path: str) -> bool:
        is_beside = posixpath.dirname(path) == file.folder
        return is_beside and path.endswith(_SUFFIXES) and path < file.path

    return not reading.files_below(file.folder, is_before) and file.name.endswith(_SUFFIXES)


def read_plugins(text: Text, out: Collector) -> None:
    try:
        config = parse_data(text, as_json=True)
    except MalformedError as error:
        inside = text.value[text.value.find("{") + 1 : text.value.rfind("}")]  # not a pasted prompt
        is_template = has_template(text) or is_marked(inside.replace("{", ""))
        out.report(None if is_template and not isinstance(error, LimitError) else error.problem)
        return
    out.add(UsesCni(at=config.anchor.at))
    for plugin in list(config["plugins"]) or [config]:
        for mtu in (plugin["mtu"], plugin.get("delegate.mtu")):
            if mtu.integer:
                out.add(Mtu(at=mtu.span.at, size=mtu.integer, owner="the CNI config"))
        ipam = plugin["ipam"]
        if ipam["type"].string == _OWNER:
            for entry in (ipam, *(each for ranges in ipam["ranges"] for each in ranges)):
                _read_range(entry, out)


def _read_range(entry: Node, out: Collector) -> None:
    """One node's slice of the pod range."""
    subnet = entry["subnet"].text
    for found in out.ranges(
        subnet, Role.POD, _OWNER, Relation.WITHIN, single=True, refuses_host_bits=True
    ):
        for key in ("rangeStart", "rangeEnd"):
            address = out.address(entry[key].text, Topic.SETTING)
            if address and address.ip not in found.network:
                message = f"{_OWNER} refuses {key} {address.ip}: it is outside {found.network}"
                out.report(problem("invalid-value", address.at, message, "keep it in the subnet"))
