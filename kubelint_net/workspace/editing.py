"""Apply edits to a file's bytes, and leave all others as they are."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import accumulate

from kubelint_net.model.violation import Edit
from kubelint_net.workspace.decoding import decode, encode_like


def edited(data: bytes, edits: Iterable[Edit]) -> bytes | None:
    """None if the file does not hold what an edit replaces, or could not be saved as it was."""
    text, encoding = decode(data) or ("", "utf-8")
    if encode_like(data, encoding, text) != data:
        return None
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    pieces, cursor = [], 0
    for at, old, new in sorted(set(edits)):
        start = starts[min(at.line, len(starts)) - 1] + at.column - 1
        if start < cursor or not text.startswith(old, start):
            return None
        pieces += [text[cursor:start], new]
        cursor = start + len(old)
    return encode_like(data, encoding, "".join((*pieces, text[cursor:])))
