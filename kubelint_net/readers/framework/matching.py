"""Which readers want a file, by the markers that it holds."""

from __future__ import annotations

from functools import cache

from kubelint_net.readers.framework.formats import Format, format_of
from kubelint_net.readers.registry import READERS
from kubelint_net.syntax.markers import MarkerSearch
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.file import File

_OBJECT = "apiVersion:"


def is_wanted(file: File) -> bool:
    return bool(turns_for(file))


def turns_for(file: File) -> list[int]:
    """The readers that want a file, by their place in READERS."""
    return _turns(file.text, format_of(file))


@cache
def _index(kind: Format) -> tuple[MarkerSearch, dict[str, list[int]]]:
    turns: dict[str, list[int]] = {}
    for turn, reader in enumerate(READERS):
        for marker in reader.markers if kind in reader.formats else ():
            turns.setdefault(marker, []).append(turn)
    return MarkerSearch(turns), turns


@remembered
def _turns(text: Text, kind: Format) -> list[int]:
    search, by_marker = _index(kind)
    turns = {turn for marker in search.found_in(text.value) for turn in by_marker[marker]}
    return [turn for turn in turns if _suits(turn, text.value)]


def _suits(turn: int, content: str) -> bool:
    reader = READERS[turn]
    if reader.needs and not any(map(content.__contains__, reader.needs)):
        return False
    return reader.reads_objects or not (content.startswith(_OBJECT) or f"\n{_OBJECT}" in content)
