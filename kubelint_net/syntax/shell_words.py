"""A shell's expansion of words and heredocs. Whatever needs running becomes a hole."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from kubelint_net.syntax.text import Text

Lookup = Callable[[str], Text | None]

_SPECIAL = re.compile(r"""\\[\s\S]|["']|\$[({'\w@*#?!$-]|`""")
_VARIABLE = re.compile(r"\$(?:([A-Za-z_]\w*)|\{([A-Za-z_]\w*)\})", re.ASCII)
_LONGEST_VALUE = 100_000


def expand_word(word: Text, lookup: Lookup) -> list[Text]:
    """The arguments that one word gives: an unquoted variable may give several, or none."""
    if not _SPECIAL.search(word.value):
        return [word]
    fields: list[list[Text]] = [[]]
    for piece, splits in _pieces(word, lookup, in_heredoc=False):
        for chunk in piece.find_all(r"[ \t\n]+|[^ \t\n]+") if splits else [piece]:
            if splits and chunk.value[0] in " \t\n":
                fields.append([])
            elif chunk or not splits:
                fields[-1].append(chunk)
    return [Text.join(field) for field in fields if field]


def expand_value(text: Text, lookup: Lookup, *, in_heredoc: bool = False) -> Text:
    """An assignment's value or a heredoc's body, neither of which is split."""
    value = Text.join([text[:0], *(piece for piece, _ in _pieces(text, lookup, in_heredoc))])
    return value if in_heredoc or len(value) < _LONGEST_VALUE else text.as_hole()


def _pieces(text: Text, lookup: Lookup, in_heredoc: bool) -> Iterator[tuple[Text, bool]]:
    """Each piece, and whether blanks split it."""
    source, cursor, quoted = text.value, 0, in_heredoc
    while special := _SPECIAL.search(source, cursor):
        start, sign = special.start(), special[0]
        if start > cursor:
            yield text[cursor:start], False
        cursor = special.end()
        if sign[0] == "\\":
            escapable = "$`\\" if in_heredoc else '$`\\"'
            if sign[1] != "\n":
                yield text[start + (not quoted or sign[1] in escapable) : cursor], False
        elif (in_heredoc and sign in "\"'") or (quoted and sign in ("'", "$'")):
            yield text[start:cursor], False
        elif sign == '"':
            quoted = not quoted
            yield text[cursor:cursor], False
        elif sign == "'":
            cursor = source.find("'", cursor) + 1 or len(source) + 1
            yield text[start + 1 : cursor - 1], False
        else:
            variable = _VARIABLE.match(source, start)
            cursor = variable.end() if variable else _end_of_expansion(source, start)
            value = lookup(variable[1] or variable[2]) if variable else None
            yield text[start:cursor].as_hole() if value is None else value, not quoted
    if cursor < len(source):
        yield text[cursor:], False


def _end_of_expansion(source: str, start: int) -> int:
    opener = source[start] if source[start] == "`" else source[start + 1]
    if opener in "`'":
        return source.find(opener, source.index(opener, start) + 1) + 1 or len(source)
    if opener not in "({":
        return start + 2
    depth = 0
    for bracket in re.compile(r"[()]" if opener == "(" else r"[{}]").finditer(source, start):
        depth += 1 if bracket[0] == opener else -1
        if not depth:
            return bracket.end()
    return len(source)
