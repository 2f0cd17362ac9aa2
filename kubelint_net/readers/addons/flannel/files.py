"""flannel's config as a file of its own."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError, problem
from kubelint_net.readers.addons.by_name import is_in_flannels_map
from kubelint_net.readers.addons.flannel.config import read_config
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.templates import has_template

_NETWORK = Pattern(r"""(?i)["“'](?:IPv6)?Network["”']\s*[:：]\s*["“'\d]""")
_OWN_KEYS = Pattern(r"""(?i)["“](?:SubnetLen|SubnetMin|SubnetMax)["”]|"Backend"\s*:\s*\{""")
_KEYS = r"(?i)(IPv6)?(Networks?|Subnet(Len|Min|Max))|Backend|Enable\w+"
_HEAD = 8192  # a config shows what it is within this many characters


def read(file: File, reading: Reading) -> None:
    if is_in_flannels_map(file):
        return
    kube_mode = "net-conf" in file.name
    is_named = kube_mode or "flannel" in file.path.lower()
    head = file.text.value[:_HEAD]
    if not _is_config(head, is_named=is_named):
        shows_keys = is_named and file.name.endswith(".json") and _OWN_KEYS.search(head)
        if reading.reader.owns_name(file.path) or shows_keys:
            _refuse_if_broken(file, reading)
        return
    out = reading.part(file)
    if file.encoding in ("utf-8-sig", "utf-16"):
        message = "flannel cannot parse JSON that starts with a byte order mark"
        advice = "save the file as UTF-8 without a BOM"
        out.report(problem("syntax-error", file.text[:1].at, message, advice))
    read_config(file.text, out, kube_mode=kube_mode)


def _is_config(head: str, *, is_named: bool) -> bool:
    first_key = re.match(r"(?:\s*+(?:#|//).*+)*+\s*+\{\s*+\W?(\w+)", head)
    is_ours = first_key and re.fullmatch(_KEYS, first_key[1]) and _NETWORK.search(head)
    return bool(is_ours and (is_named or _OWN_KEYS.search(head)))


def _refuse_if_broken(file: File, reading: Reading) -> None:
    """Its name alone makes a file ours, if its content cannot be looked at."""
    try:
        parse_data(file.text, as_json=True)
    except MalformedError as error:
        if isinstance(error, LimitError) or not (file.is_template or has_template(file.text)):
            reading.give_up(file, error.problem)
