"""Which readers want a file, by the markers that it holds."""

from __future__ import annotations

import re
from functools import cache

from kubelint_net.readers.formats import Format, format_of
from kubelint_net.readers.registry import READERS
from kubelint_net.workspace.file import File

_OBJECT = re.compile(r"(?m)^apiVersion:")


def is_wanted(file: File) -> bool:
    return bool(turns_for(file, format_of(file)))


@cache
def _turns_by_marker(kind: Format) -> dict[str, list[int]]:
    index: dict[str, list[int]] = {}
    for turn, reader in enumerate(READERS):
        for marker in reader.markers if kind in reader.formats else ():
            index.setdefault(marker, []).append(turn)
    return index


def turns_for(file: File, kind: Format) -> set[int]:
    """The readers that want a file, by their place in READERS."""
    text, index = file.text.value, _turns_by_marker(kind)
    # Without its indentation and repeats, a file is several times quicker to search.
    words = " ".join(set(text.split())) if index else ""
    found = (m for m in index if (m in text if _has_blank(m) else m in words))
    turns = {turn for marker in found for turn in index[marker]}
    wary = {turn for turn in turns if not READERS[turn].reads_objects}
    return turns - wary if wary and _OBJECT.search(text) else turns


@cache
def _has_blank(marker: str) -> bool:
    return marker.split() != [marker]
