"""Vagrantfiles: their inline provisioners, and the networks of their machines."""

from __future__ import annotations

import re
from ipaddress import ip_network

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.machines import KUBELET, AddressChoice, MisleadingRoute
from kubelint_net.model.facts.ranges import Range, Relation, Role
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.formats import Format, format_by_name
from kubelint_net.readers.locating import locate
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.envfile import unescape
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.file import File

_HEREDOC = re.compile(r"""(?ms)<<([-~]?)(['"]?)([A-Z_]+)\2[^\n]*\n(.*?)^[ \t]*\3[ \t\r]*$""")
_INLINE = re.compile(r"""inline(?::| *=>| *=) *(?:"((?:[^"\\]|\\.)*)"|'([^']*)')""")
_CONSTANT = re.compile(
    r"""(?m)^[ \t]*(\$?\w+) *=(?![=~]) *(?:["']([^"'#\n]*)["'][ \t\r]*(?:#.*)?$)?"""
)
_NETWORK = re.compile(
    r"""(?m)^[^#\n]*\.network[ (]+["':](private|public)_network\b(.*(?:,\s*\n.*)*)"""
)
_COMMENT = re.compile(r"(?m)^[ \t]*#.*")
_OTHER_PROVIDERS = re.compile(r"libvirt|vmware|parallels|hyperv|docker|lxc|qemu")
# Signs that something tells the kubelet its address, or makes the default one right.
_KUBELET_PINS = ("node-ip", "node_ip", "/etc/hosts", "hostmanager", "vagrant-hosts", ":hosts")
_ROUTE_CHANGE = re.compile(
    r"route (?:del|add|replace|change).*default|DEFROUTE|assigned_default_route"
)


def read(file: File, reading: Reading) -> None:
    constants: dict[str, Text | None] = {}
    for match in _CONSTANT.finditer(file.text.value):
        is_plain = match[2] is not None and match[1] not in constants
        constants[match[1]] = file.text.group(match, 2) if is_plain else None
    for match in _HEREDOC.finditer(file.text.value):
        body = file.text.group(match, 4)
        body = body.dedented() if match[1] == "~" else body
        reading.embed(
            file, "inline.sh", body if match[2] == "'" else _interpolated(body, constants)
        )
    for match in _INLINE.finditer(file.text.value):
        if _COMMENT.match(file.text.value, file.text.value.rfind("\n", 0, match.start()) + 1):
            continue
        script = file.text.group(match, match.lastindex or 0)
        reading.embed(file, "inline.sh", _interpolated(script, constants))
    networks = list(_NETWORK.finditer(file.text.value))
    if networks:
        _read_machines(file, networks, constants, reading)


def _interpolated(text: Text, constants: dict[str, Text | None]) -> Text:
    plain = unescape(text, '"\\$')
    return plain.replace(r"#\{([^}]*)\}", lambda m: constants.get(m[1]) or plain.group(m).as_hole())


def _read_machines(
    file: File, networks: list[re.Match[str]], constants: dict[str, Text | None], reading: Reading
) -> None:
    out = reading.part(file)
    out.part.kubernetes = False
    out.part.machine_keys = {file.host}
    for script in re.findall(r"""["']([^"'\s]+\.(?:sh|ya?ml))["']""", file.text.value):
        out.part.machine_keys.update(each.host for each in locate(reading.workspace, file, script))
    for network in networks:
        _read_link(file.text.group(network, 2), constants, out)
    content = file.text.value
    providers = " ".join(re.findall(r"(?m)^[^#\n]*\.provider\b(.*)", content))
    has_nat = "virtualbox" in providers or not _OTHER_PROVIDERS.search(providers)
    has_several = content.count(".define") > 1 or re.search(
        r"(?s)\.(each|times|upto).*\.define", content
    )
    paths = (
        p for p in reading.workspace.below(file.folder) if format_by_name(p) is not Format.FOREIGN
    )
    neighbours = [
        _COMMENT.sub("", reading.workspace.text_of(path))
        for path in {*paths, *out.part.machine_keys}
        if path in reading.workspace
    ]
    if has_nat and has_several and not any(map(_ROUTE_CHANGE.search, neighbours)):
        at = file.text.group(networks[0], 1).at
        why = "VirtualBox's NAT interface, which is 10.0.2.15 on every machine"
        out.add(MisleadingRoute(at=at, why=why))
        if any(pin in text for text in neighbours for pin in _KUBELET_PINS):
            out.add(AddressChoice(at=at, owner=KUBELET, pinned=True))


def _read_link(options: Text, constants: dict[str, Text | None], out: Collector) -> None:
    """Only the first three numbers need be known, since the netmask is /24 unless it is given."""
    written = options.find(r"""ip(?::| *=>) *("[^"]*"|'[^']*'|\$?\w+)""", 1)
    text = written and (
        constants.get(written.value) or _interpolated(written.strip("\"'"), constants)
    )
    prefix = text and text.find(r"^(?:[0-9]{1,3}\.){3}")
    netmask = options.find(r"""netmask(?::| *=>) *["']?([\w.]+)""", 1)
    if not (text and prefix):
        return
    if not (text.has_hole or text.value.endswith(".")) and (
        address := out.address(text, Topic.NETWORK)
    ):
        out.part.machine_keys = {*(out.part.machine_keys or ()), str(address.ip)}
    try:
        network = ip_network(f"{prefix}0/{netmask or 24}", strict=False)
    except ValueError:
        return
    out.add(
        Range(
            at=text.at,
            role=Role.NODE,
            network=network,
            owner="Vagrant",
            relation=Relation.INDEPENDENT,
        )
    )
