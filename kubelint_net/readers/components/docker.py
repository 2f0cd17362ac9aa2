from __future__ import annotations

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.ranges import Range, Relation, Role
from kubelint_net.readers.collector import Collector
from kubelint_net.syntax.addresses import parse_cidr
from kubelint_net.syntax.flags import Dialect, Flags
from kubelint_net.syntax.text import Text

# Docker took one dash for its long flags until 1.10, and files of that age are still about.
DIALECT = Dialect("Docker", one_dash=True, bare_word_effect="it refuses to start")


def read(flags: Flags, out: Collector) -> None:
    out.part.kubernetes = False
    read_bridge(flags.get("bip"), out)


def read_bridge(text: Text | None, out: Collector) -> None:
    """`bip` is the bridge's own address, so its host bits are meant."""
    bridge = out.parse(text, lambda t: parse_cidr(t.value), "bridge address", Topic.NETWORK)
    if text and bridge:
        relation = Relation.INDEPENDENT
        network = bridge.network
        out.add(
            Range(at=text.at, role=Role.BRIDGE, network=network, owner="Docker", relation=relation)
        )
