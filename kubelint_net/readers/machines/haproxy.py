"""HAProxy's frontends that lead to API servers."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from kubelint_net.artifacts.file import File
from kubelint_net.model.addresses import HostPort
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.endpoints import Frontend
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.machines.balancers import leads_to_api, repeated
from kubelint_net.syntax.limits import Allowance
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.words import open_quote, unquote

_SECTIONS = ("global", "defaults", "frontend", "backend", "listen", "resolvers", "peers")
# A socket, the address that the client dialled, or a port that follows the client's.
_NO_FIXED_ADDRESS = Pattern(r"@|^/|^\*?(?::[0-9]*)?$|:(?:[+-][0-9]+)?$")


@dataclass
class _Section:
    name: str
    binds: list[Text] = field(default_factory=list)
    servers: list[Text] = field(default_factory=list)
    backends: list[str] = field(default_factory=list)


def read(file: File, reading: Reading) -> None:
    sections = _sections(mask_templates(file.text).text)
    out: Collector | None = None
    named = {section.name: section for section in sections if section.servers or not section.binds}
    allowance = Allowance()
    for section in (each for each in sections if each.binds):
        used = (named.get(name) for name in dict.fromkeys(section.backends))
        behind = [section, *(other for other in used if other and other is not section)]
        servers = [server for each in behind for server in each.servers]
        if not allowance.covers(sum(map(len, servers))):
            reading.skipped[file.host] = "its frontends lead to too many servers"
            return
        if not leads_to_api([each.name for each in behind], servers):
            continue
        out = out or reading.part(file)
        out.part.kubernetes = False
        backends = tuple(found for s in servers if (found := _address(s, Topic.SETTING, out)))
        out.link(*backends)
        out.report(*(each for one in behind for each in repeated(one.servers)))
        for bind in section.binds:
            if address := _bind_address(bind, out):
                out.link(address)
                out.add(Frontend(at=bind.at, owner="HAProxy", bind=address, backends=backends))


def _sections(text: Text) -> list[_Section]:
    sections: list[_Section] = []
    for line in text.lines():
        words = [_unquoted(word) for word in line.partition("#")[0].find_all(r"\S+")]
        keyword = words[0].value if words else ""
        if keyword in _SECTIONS:
            sections.append(_Section(words[1].value if words[1:] else ""))
            sections[-1].binds += words[2:3] if words[2:] and ":" in words[2].value else ()
        elif sections and keyword == "bind" and words[1:]:
            sections[-1].binds += words[1].split(",")
        elif sections and keyword == "server":
            sections[-1].servers += words[2:3]
        elif sections and keyword in ("default_backend", "use_backend"):
            sections[-1].backends += map(str, words[1:2])
    return sections


def _unquoted(word: Text) -> Text:
    return word if open_quote(word) else unquote(word)


def _bind_address(bind: Text, out: Collector) -> HostPort | None:
    if everywhere := re.fullmatch(r"(?:ipv[46]@)?(?:\*|::|\[::\])?:([0-9]{1,5})", bind.value):
        return HostPort("", None, int(everywhere[1]), bind.at)
    has_one_port = re.search(r":[0-9]+$", bind.value)
    return _address(bind if has_one_port else bind.as_hole(), Topic.ENDPOINT, out)


def _address(word: Text, topic: Topic, out: Collector) -> HostPort | None:
    """The last colon starts the port, in an IPv6 address too."""
    word = word.find(r"^(?:ipv[46]|tcp[46]?)@(.+)", 1) or word
    if _NO_FIXED_ADDRESS.search(word.value):
        word = word.as_hole()
    elif bare := re.fullmatch(r"([0-9a-fA-F]*:[0-9a-fA-F:]*:[0-9a-fA-F]+):([0-9]+)", word.value):
        word = word.standing_for(f"[{bare[1]}]:{bare[2]}")
    return out.host_port(word, topic)
