"""Environment files, as systemd's EnvironmentFile= reads them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_BLANK = Pattern(r"[ \t\r\n]*")
_COMMENT = Pattern(r"[#;](?:\\[\s\S]|[^\r\n])*+")
_KEY = Pattern(r"[^=\r\n]*")
_QUOTED = Pattern(r"""[ \t]*("((?:[^"\\]|\\[\s\S]?)*+)"?|'([^']*)'?)""")
_BARE = Pattern(r"[ \t]*((?:[^\\\r\n]|\\[\s\S]?)*+)")


class Segment(NamedTuple):
    """A stretch of a value as written, quotes included. `quote` is empty for a bare one."""

    written: Text
    quote: str
    closed: bool


class EnvAssignment(NamedTuple):
    name: Text
    value: Text
    segments: tuple[Segment, ...]


def parse_env(text: Text) -> Iterator[EnvAssignment]:
    """Every `name=value`, with no judgement: systemd's reader never fails.

    A quote is special only at the start of a value or after a closing quote, and `#` only at the
    start of a line. The caller drops names that are not valid, such as `export A`.
    """
    source, cursor = text.value, 0
    while (cursor := _match(_BLANK, source, cursor).end()) < len(source):
        if comment := _COMMENT.match(source, cursor):
            cursor = comment.end()
            continue
        key = _match(_KEY, source, cursor)
        cursor = key.end()
        if source.startswith("=", cursor):
            assignment, cursor = _assignment(text, text.group(key).strip(), cursor + 1)
            yield assignment


def _assignment(text: Text, name: Text, cursor: int) -> tuple[EnvAssignment, int]:
    pieces, segments = [text[cursor:cursor]], []
    while match := _QUOTED.match(text.value, cursor):
        quote = match[1][0]
        inside = 2 if quote == '"' else 3
        body = text.group(match, inside)
        pieces.append(unescape(body, '"\\`$') if quote == '"' else body)
        segments.append(Segment(text.group(match, 1), quote, match.end(inside) < match.end()))
        cursor = match.end()
    bare = _match(_BARE, text.value, cursor)
    if rest := text.group(bare, 1).strip(" \t"):
        pieces.append(unescape(rest))
        segments.append(Segment(rest, "", True))
    return EnvAssignment(name, Text.join(pieces), tuple(segments)), bare.end()


def unescape(text: Text, special: str | None = None) -> Text:
    """Join lines after a backslash, and drop one before `special` (default: any character)."""
    pieces, cursor = [], 0
    for escape in re.finditer(r"\\([\s\S])", text.value):
        joins = escape[1] == "\n" or (escape[1] == "\r" and special is None)
        if joins or special is None or escape[1] in special:
            pieces.append(text[cursor : escape.start()])
            cursor = escape.end() if joins else escape.start(1)
    return Text.join([*pieces, text[cursor:]]) if pieces else text


def _match(pattern: Pattern, source: str, cursor: int) -> re.Match[str]:
    match = pattern.match(source, cursor)
    assert match, "these patterns match the empty string"
    return match
