"""CoreDNS's Corefile, for the cluster's DNS and for the cache on each node."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.model.addresses import HostPort
from kubelint_net.model.facts.base import Precedence, Topic
from kubelint_net.model.facts.services import DnsCache, DnsForward, DnsZones
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.blocks import BlockStatement, parse_blocks
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import Text

DNS_CONFIG = "the DNS server's config"
_STATED_ZONES = Precedence("DNS zones", (1, ""))
_INTERFACE = Pattern(r"[a-z][\w.-]*")
_REVERSE = Pattern(r"(?i).*\.arpa\.?|.*/\d+|REVERSE_CIDRS")


def read(file: File, reading: Reading) -> None:
    if not file.name.startswith("Corefile"):
        return
    document = mask_templates(file.text)
    servers = [block for block in parse_blocks(document.text).body if block.body]
    plugins = [(server, plugin) for server in servers for plugin in server.find("kubernetes")]
    binds = [word for server in servers for bind in server.find("bind") for word in bind.words[1:]]
    if plugins:
        out = reading.part(file)
        out.part.supplies = DNS_CONFIG
        zones = [zone for server, plugin in plugins for zone in plugin.words[1:] or _zones(server)]
        read_zones([zone for zone in zones if not _REVERSE.fullmatch(zone.value)], out)
        for server in () if document.conditional else servers:
            _read_forwards(server, out)
    elif binds and re.search(r"169\.254\.|node-?local", file.text.value + file.host):
        out = reading.part(file)
        # `bind` also takes an interface, whose addresses are not known.
        texts = [word.as_hole() if _INTERFACE.fullmatch(word.value) else word for word in binds]
        out.add(DnsCache(at=binds[0].at, addresses=out.addresses(texts, Topic.DNS_SERVER)))


def _zones(server: BlockStatement) -> list[Text]:
    return [zone for word in server.words if (zone := word.find(r"^(?:\w+://)?([^:,]+)", 1))]


def read_zones(zones: list[Text], out: Collector) -> None:
    """No names are given if one is unknown, or is the root, which holds every domain."""
    if zones:
        names = [out.domain(zone) for zone in zones]
        known = frozenset(names) if all(names) else frozenset()
        out.add(DnsZones(at=zones[0].at, names=known, precedence=_STATED_ZONES))


def _read_forwards(server: BlockStatement, out: Collector) -> None:
    if any(server.find("rewrite", "bind")):  # either may keep a query from coming back
        return
    port = re.search(r":([0-9]{1,5})$", server.name)
    own_port = int(port[1]) if port else 53
    for forward in server.find("forward", "proxy"):
        for word in forward.words[2:]:
            if word.value == "/etc/resolv.conf":
                out.add(DnsForward(at=word.at, target=None, own_port=own_port))
            elif target := _upstream(word, out):
                out.add(DnsForward(at=word.at, target=target, own_port=own_port))


def _upstream(word: Text, out: Collector) -> HostPort | None:
    address = word.find(r"^(?:dns://)?([\d.]+(?::\d+)?|\[?[0-9a-f:]*::.*)$", 1)
    return out.host_port(address, Topic.SETTING)
