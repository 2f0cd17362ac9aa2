"""Bytes to text, for files as people really save them."""

from __future__ import annotations

import codecs
import re
from contextlib import suppress

# Each mark with its encoding's name, and the codec of the bytes after it.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig", "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16", "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16", "utf-16-be"),
)


def decode(data: bytes) -> tuple[str, str] | None:
    """The text without its byte order mark, and its encoding. None if it is not text."""
    encoding = next((name for mark, name, _ in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data:
        encoding = _unmarked_utf16(data[:200])
        if encoding is None:
            return None
    if encoding:
        return data.decode(encoding, errors="replace"), encoding
    with suppress(UnicodeDecodeError):
        return data.decode("utf-8"), "utf-8"
    for guess in ("gb18030", "cp1252") if _may_be_chinese(data) else ("cp1252",):
        with suppress(UnicodeDecodeError):
            return data.decode(guess), guess
    return data.decode("latin-1"), "latin-1"


def encode_like(data: bytes, encoding: str, text: str) -> bytes:
    """Text with the byte order mark of `data`, which `decode` found to be in `encoding`."""
    marked = ((mark, codec) for mark, _, codec in _MARKS if data.startswith(mark))
    mark, codec = next(marked, (b"", encoding))
    return mark + text.encode(codec, errors="replace")


def _may_be_chinese(data: bytes) -> bool:
    """An accent and the letter after it are valid GBK too, but Chinese comes in longer runs."""
    runs = re.findall(rb"[\x80-\xff]+", data[: 2**16])
    return 2 * sum(len(run) == 1 for run in runs) <= len(runs)


def _unmarked_utf16(head: bytes) -> str | None:
    even, odd = head[::2].count(0), head[1::2].count(0)
    if min(even, odd) or max(even, odd) * 3 < len(head):
        return None
    return "utf-16-le" if odd else "utf-16-be"
