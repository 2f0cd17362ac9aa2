"""The release of flannel that a script installs, which decides its version of etcd's API."""

from __future__ import annotations

import re

from kubelint_net.model.facts.pod_network import EtcdApi
from kubelint_net.readers.components.flanneld import NAME
from kubelint_net.readers.reading import Reading
from kubelint_net.workspace.file import File

_RELEASE = re.compile(r"(?m)^[^#\n]*?(flannel(?:/releases/download/|[-:])v?0\.([0-9]{1,4})\.\d+)")
# Which is v0.7.1.
_RPM = re.compile(r"(?m)^(?>[^#\n]*?\byum\b)(?>.*?\binstall\b).*\s(flannel)(?!\S)")
_FIRST_WITH_V3 = 18


def read_release(file: File, reading: Reading) -> None:
    if not file.mentions("flannel"):
        return
    found = _RELEASE.search(file.text.value) or _RPM.search(file.text.value)
    if found:
        api = 3 if found.re is _RELEASE and int(found[2]) >= _FIRST_WITH_V3 else 2
        reading.part(file, "flannel").add(
            EtcdApi(at=file.text.group(found, 1).at, owner=NAME, api=api)
        )
