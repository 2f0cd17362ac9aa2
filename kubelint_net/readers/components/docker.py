from __future__ import annotations

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.machines import ExclusiveOption
from kubelint_net.model.facts.pod_network import Mtu
from kubelint_net.model.facts.ranges import Role
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.syntax.flags import Dialect, Flags
from kubelint_net.syntax.text import Text

NAME = "Docker"
# Docker took one dash for its long flags until 1.10, and files of that age are still about.
DIALECT = Dialect(NAME, one_dash=True, bare_word_effect="it refuses to start")


def read(flags: Flags, out: Collector) -> None:
    out.part.kubernetes = False
    read_bridge(flags.get("bip"), out)
    read_mtu(flags.get("mtu"), out)
    for flag in (flag for flag in flags.flags if flag.name in ("bip", "mtu")):
        out.add(ExclusiveOption(at=flag.written.at, owner=NAME, name=flag.name, is_flag=True))


def read_bridge(text: Text | None, out: Collector) -> None:
    out.interface(text, Role.BRIDGE, NAME, Topic.NETWORK)


def read_mtu(text: Text | None, out: Collector) -> None:
    if text and (size := out.number(text)):
        out.add(Mtu(at=text.at, size=size, owner=NAME, bridge_only=True))
