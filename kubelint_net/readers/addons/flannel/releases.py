"""The release of flannel that a script installs, which decides its version of etcd's API."""

from __future__ import annotations

import re

from kubelint_net.model.facts.leases import EtcdApi
from kubelint_net.readers.components.flanneld import NAME
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.workspace.file import File

_RELEASE = re.compile(r"(?m)^[^#\n]*?(flannel(?:/releases/download/|[-:])v?0\.([0-9]{1,4})\.\d+)")
# Which is v0.7.1.
_RPM = re.compile(r"(?m)^(?>[^#\n]*?\byum\b)(?>.*?\binstall\b).*\s(flannel)(?!\S)")
_FIRST_WITH_V3 = 18
_WRITERS = {2: "ETCDCTL_API=2 etcdctl set", 3: "ETCDCTL_API=3 etcdctl put"}


def read_flannel_release(file: File, reading: Reading) -> None:
    if not file.mentions("flannel"):
        return
    found = _RELEASE.search(file.text.value) or _RPM.search(file.text.value)
    if found:
        api = 3 if found.re is _RELEASE and int(found[2]) >= _FIRST_WITH_V3 else 2
        at, remedy = file.text.group(found, 1).at, f"write it with `{_WRITERS[api]}`"
        reading.part(file, "flannel").add(EtcdApi(at=at, owner=NAME, api=api, remedy=remedy))
