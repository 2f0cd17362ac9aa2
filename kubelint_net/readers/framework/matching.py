"""Which readers want a file, by the markers that it holds."""

from __future__ import annotations

from functools import cache

from kubelint_net.readers.framework.formats import Format, format_of
from kubelint_net.readers.registry import READERS
from kubelint_net.syntax.markers import MarkerSearch
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.file import File


def is_wanted(file: File) -> bool:
    return bool(turns_for(file))


def turns_for(file: File) -> list[int]:
    """The readers that want a file, by their place in READERS."""
    return _turns(file.text, format_of(file))


@cache
def _index(kind: Format, holds_objects: bool) -> tuple[MarkerSearch, dict[str, list[int]]]:
    turns: dict[str, list[int]] = {}
    for turn, reader in enumerate(READERS):
        if kind in reader.formats and (reader.reads_objects or not holds_objects):
            for marker in reader.markers:
                turns.setdefault(marker, []).append(turn)
    return MarkerSearch(turns), turns


@remembered
def _turns(text: Text, kind: Format) -> list[int]:
    content = text.value
    search, by_marker = _index(
        kind, content.startswith("apiVersion:") or "\napiVersion:" in content
    )
    turns = {turn for marker in search.found_in(content) for turn in by_marker[marker]}
    return [t for t in turns if any(map(content.__contains__, READERS[t].needs or ("",)))]
