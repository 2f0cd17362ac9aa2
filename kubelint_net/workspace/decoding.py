"""Bytes to text, for files as people really save them."""

from __future__ import annotations

import codecs

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode(data: bytes) -> tuple[str, str] | None:
    """The text without its byte order mark, and its encoding. None if it is not text."""
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        encoding = _unmarked_utf16(data[:200])
        if encoding is None:
            return None
    if encoding:
        return data.decode(encoding, errors="replace"), encoding
    for guess in ("utf-8", "gb18030", "cp1252"):
        try:
            return data.decode(guess), guess
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1"), "latin-1"


def _unmarked_utf16(head: bytes) -> str | None:
    even, odd = head[::2].count(0), head[1::2].count(0)
    if min(even, odd) or max(even, odd) * 3 < len(head):
        return None
    return "utf-16-le" if odd else "utf-16-be"
