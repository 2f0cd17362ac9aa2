"""flannel's config as a file of its own."""

from __future__ import annotations

import re

from kubelint_net.model.violation import problem
from kubelint_net.readers.flannel.config import read_config
from kubelint_net.readers.reading import Reading
from kubelint_net.workspace.file import File

_NETWORK = re.compile(r"""(?i)["“'](?:IPv6)?Network["”']\s*[:：]\s*["“'\d]""")
_OWN_KEYS = re.compile(r"""(?i)["“](?:SubnetLen|SubnetMin|SubnetMax)["”]|"Backend"\s*:\s*\{""")
_LARGEST = 8192


def read(file: File, reading: Reading) -> None:
    content = file.text.value
    if file.path in reading.claimed or len(content) > _LARGEST:
        return
    first_key = re.match(r"(?:\s*+(?:#|//).*+)*+\s*\{\s*\W?(\w+)", content)
    if not (first_key and re.fullmatch(_KEYS, first_key[1]) and _NETWORK.search(content)):
        return
    kube_mode = "net-conf" in file.name
    if not (kube_mode or "flannel" in file.path.lower() or _OWN_KEYS.search(content)):
        return
    out = reading.part(file)
    if file.encoding in ("utf-8-sig", "utf-16"):
        message = "flannel cannot parse JSON that starts with a byte order mark"
        advice = "save the file as UTF-8 without a BOM"
        out.report(problem("syntax-error", file.text[:1].at, message, advice))
    read_config(file.text, out, kube_mode=kube_mode)


_KEYS = r"(?i)(IPv6)?(Networks?|Subnet(Len|Min|Max))|Backend|Enable\w+"
