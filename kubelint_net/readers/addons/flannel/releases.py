"""The release of flannel that is installed, which decides its version of etcd's API."""

from __future__ import annotations

import re

from kubelint_net.artifacts.command import Command
from kubelint_net.model.facts.leases import EtcdApi
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.components.flanneld import NAME
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.text import Text

_RELEASE = Pattern(r"(?m)^[^#\n]*?(flannel(?:/releases/download/|[-:])v?0\.([0-9]{1,4})\.\d+)")
# Which is v0.7.1.
_RPM = Pattern(r"(?m)^(?>[^#\n]*?\byum\b)(?>.*?\binstall\b).*\s(flannel)(?!\S)")
_FIRST_WITH_V3 = 18
_WRITERS = {2: "ETCDCTL_API=2 etcdctl set", 3: "ETCDCTL_API=3 etcdctl put"}


def read(command: Command, reading: Reading) -> None:
    line = command.line
    release = _RELEASE.search(line.value)
    if found := release or _RPM.search(line.value):
        minor = int(release[2]) if release else 0
        _add(line.group(found, 1), minor, reading.part(command.file))


def read_image_tag(tag: Text | None, out: Collector) -> None:
    if tag and (found := re.match(r"v?0\.([0-9]{1,4})\.\d", tag.value)):
        _add(tag, int(found[1]), out)


def _add(release: Text, minor: int, out: Collector) -> None:
    api = 3 if minor >= _FIRST_WITH_V3 else 2
    remedy = f"write it with `{_WRITERS[api]}`"
    out.add(EtcdApi(at=release.at, owner=NAME, api=api, remedy=remedy))
