"""Split text into words, obeying quotes and backslashes."""

from __future__ import annotations

import re

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.envfile import unescape
from kubelint_net.syntax.text import Text

_PIECE = Pattern(r""""((?:[^"\\]|\\[\s\S]?)*+)"?|'([^']*)'?|((?:[^ \t\r\n"'\\]|\\[\s\S]?)++)""")
_WORD = Pattern(f"(?:{_PIECE.pattern})+")


def split_words(text: Text) -> list[Text]:
    """An open quote runs to the end, as systemd has it."""
    return [unquote(word) for word in written_words(text)]


def written_words(text: Text) -> list[Text]:
    return list(text.find_all(_WORD))


def unquote(word: Text) -> Text:
    if not re.search(r"[\"'\\]", word.value):
        return word
    pieces = [word[:0]]
    for piece in _PIECE.finditer(word.value):
        kind = piece.lastindex or 0
        body = word.group(piece, kind)
        pieces.append(body if kind == 2 else unescape(body, '"\\' if kind == 1 else None))
    return Text.join(pieces)


def open_quote(word: Text) -> Text | None:
    """The quote of a written word that is never closed."""
    for piece in _PIECE.finditer(word.value):
        if piece.lastindex != 3 and piece.end(piece.lastindex or 0) == piece.end():
            return word[piece.start() : piece.start() + 1]
    return None
