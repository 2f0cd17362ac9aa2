"""Apply edits to a file's bytes, and leave all others as they are."""

from __future__ import annotations

import codecs
from collections.abc import Iterable
from itertools import accumulate

from kubelint_net.model.violation import Edit
from kubelint_net.workspace.decoding import decode

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def edited(data: bytes, edits: Iterable[Edit]) -> bytes | None:
    """None if the file does not hold what an edit replaces, or could not be saved as it was."""
    text, encoding = decode(data) or ("", "utf-8")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    codec = _MARKS.get(mark, encoding)
    if mark + text.encode(codec, errors="replace") != data:
        return None
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    pieces, cursor = [], 0
    for at, old, new in sorted(set(edits)):
        start = starts[min(at.line, len(starts)) - 1] + at.column - 1
        if start < cursor or not text.startswith(old, start):
            return None
        pieces += [text[cursor:start], new]
        cursor = start + len(old)
    return mark + "".join((*pieces, text[cursor:])).encode(codec)
