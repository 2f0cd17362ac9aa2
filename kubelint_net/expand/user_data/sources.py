"""Which files are cloud-init's, CoreOS's or Ignition's, and the configs that they hold."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.outline import outline
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

# From the weakest source to the strongest.
MAIN_FILE, DROP_IN, USER_DATA = range(3)
_HEADER = Pattern(r"(?i)\s*(?:## ?template: ?jinja\s*)?#cloud-config(?![\w-])")
_MIME_PART = r"(?ims)^Content-Type: *{}.*?\r?\n\r?\n(.*?)(?=^--[^-\s]|\Z)"
_CONTAINER_LINUX = Pattern(
    r"(?m)^(?:systemd:\s+units|storage:\s+(?:files|directories|links)|coreos):"
    r'|\A\s*\{[\s\S]*?"ignition"\s*:\s*\{'
)


def cloud_configs(file: File) -> list[tuple[Text, tuple[int, str]]]:
    """Each with its rank: of two settings, the one with the higher rank wins."""
    if file.name == "cloud.cfg":
        return [(file.text, (MAIN_FILE, ""))]
    if "cloud.cfg.d/" in file.path:
        return [(file.text, (DROP_IN, file.name))] if file.name.endswith(".cfg") else []
    if _HEADER.match(file.text.value):
        is_drop_in = re.fullmatch(r"\d+.*\.cfg", file.name)
        return [(file.text, (DROP_IN, file.name) if is_drop_in else (USER_DATA, ""))]
    if file.name.endswith(".cfg") and re.search(r"(?m)^manage_etc_hosts:", file.text.value):
        return [(file.text, (DROP_IN, file.name))]
    parts = enumerate(mime_parts(file, "text/cloud-config"))
    return [(text, (USER_DATA, f"{index:04}")) for index, text in parts]


def mime_parts(file: File, kind: str) -> Iterator[Text]:
    return file.text.find_all(_MIME_PART.format(kind), 1)


def is_container_linux(file: File) -> bool:
    return _is_container_linux(file.text)


@remembered
def _is_container_linux(text: Text) -> bool:
    is_possible = any(map(text.value.__contains__, ("units", "storage", "coreos", "ignition")))
    return is_possible and any(map(_CONTAINER_LINUX.search, (text.value, outline(text))))


def boot_configs(file: File) -> Iterator[Node]:
    """In any of the formats. One that cannot be parsed is left to its reader."""
    texts = [text for text, _ in cloud_configs(file)]
    for text in texts or ([file.text] if is_container_linux(file) else []):
        with suppress(MalformedError):
            yield parse_data(text)
