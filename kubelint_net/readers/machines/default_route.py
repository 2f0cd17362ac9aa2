"""Machines whose default route leaves by an interface that the other nodes cannot reach."""

from __future__ import annotations

import re
from ipaddress import ip_address

from kubelint_net.artifacts.formats import Format, format_by_name
from kubelint_net.artifacts.machine import Machine
from kubelint_net.model.facts.machines import KUBELET, AddressChoice, MisleadingRoute
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

_COMMENT = Pattern(r"(?m)^[ \t]*#.*")
# Signs that something tells the kubelet its address, or makes the default one right.
_KUBELET_PINS = ("node-ip", "node_ip", "landrush", "hostmanager", "vagrant-hosts", ":hosts")
_HOSTS_LINE = Pattern(r"(?m)^.*/etc/hosts\b.*")
_ONLY_READS = Pattern(r"\s*(?:sudo )?(?:cat|grep|ls) [^>|;&<]*")
_ECHOED = Pattern(r"""\s*(?:sudo )?echo ["']?(?:\$\{?(\w+)|([\d.]+)\s)[^;&\\]*""")
_ROUTE_CHANGE = Pattern(
    r"route (?:del|add|replace|change).{0,200}default|DEFROUTE|assigned_default_route"
)


def read_default_route(machines: list[Machine], out: Collector, reading: Reading) -> None:
    """Any file near them may put it right, since not all that sets them up is followed."""
    routed = [each for each in machines if each.default_route and each.links]
    stands_for_several = any(each.name and each.name.has_hole for each in routed)
    if not (routed[1:] or stands_for_several):
        return
    file = routed[0].file
    followed = file.origin.files.union(*(each.set_up_by for each in machines))
    # Bare machines are set up afterwards, from anywhere in the project.
    folder = file.folder if any(each.set_up_by for each in machines) else ""
    near = reading.files_below(folder, lambda p: format_by_name(p) is not Format.FOREIGN)
    files = {*near, *reading.files_below("", followed.__contains__)}
    texts = [code for each in files if (code := _telling_code(each.text))]
    if any(map(_ROUTE_CHANGE.search, texts)):
        return
    at = routed[0].links[0].place.at
    out.add(MisleadingRoute(at=at, why=routed[0].default_route))
    edits = (line for text in texts if "/etc/hosts" in text for line in _HOSTS_LINE.findall(text))
    if any(pin in text for text in texts for pin in _KUBELET_PINS) or any(
        _may_name_node(edit, routed) for edit in edits
    ):
        out.add(AddressChoice(at=at, owner=KUBELET, pinned=True))


@remembered
def _telling_code(text: Text) -> str:
    """Without its comments. Empty for most files, which hold no sign."""
    signs = (*_KUBELET_PINS, "/etc/hosts", "route ", "default_route", "DEFROUTE")
    return _COMMENT.sub("", text.value) if any(map(text.value.__contains__, signs)) else ""


def _may_name_node(line: str, machines: list[Machine]) -> bool:
    """Whether a line may put a node's address in /etc/hosts, where the kubelet looks first."""
    echoed, carrier = _ECHOED.fullmatch(line), machines[0].file.text.value
    if not echoed:
        return not _ONLY_READS.fullmatch(line)
    if echoed[1]:
        return not (line in carrier and _is_only_the_carriers(echoed[1], carrier))
    try:
        ip = ip_address(echoed[2])
    except ValueError:
        return False
    addresses = [link.address for machine in machines for link in machine.links]
    prefix = echoed[2].rpartition(".")[0]
    return not ip.is_loopback and any(
        each is None or each.has_hole or each.value.startswith(f"{prefix}.") for each in addresses
    )


def _is_only_the_carriers(name: str, carrier: str) -> bool:
    """The shell does not see a constant of the file that it is written in, so `$NAME` is empty."""
    head, _, rest = carrier.partition("<<")  # no script stands before the first heredoc
    constant = re.compile(rf"(?m)^[ \t]*{name} *=")
    is_passed = re.search(
        rf"\benv\b|\b{name}=|\b(?:for|read) {name}\b", constant.sub("", head) + rest
    )
    return not is_passed and bool(constant.search(carrier))
