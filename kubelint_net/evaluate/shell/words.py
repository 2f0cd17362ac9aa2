"""A shell's expansion of words and heredocs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.evaluate.shell import parameters
from kubelint_net.evaluate.shell.arithmetic import Number, calculate
from kubelint_net.evaluate.shell.patterns import brace_lists, literal
from kubelint_net.evaluate.shell.state import State
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

_SPECIAL = Pattern(r"""\\[\s\S]|["']|\$[({'\w@*#?!$-]|`|<\(""")
_NOT_PLAIN = Pattern(r"""[\\"'$`{*?<]""")
_NAME = Pattern(r"\$([A-Za-z_]\w*|.)", re.ASCII)
_INSIDE = Pattern(r"""\\[\s\S]|\$[({]|[(){}"'`]""")
_CLOSERS = {"(": ")", "{": "}", '"': '"', "'": "'", "`": "`"}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_BLANKS = " \t\n"


class _Piece(NamedTuple):
    """It `splits` if it is an expansion outside quotes. `text` is None between two items."""

    text: Text | None
    splits: bool = False
    is_quoted: bool = False


def expand_words(words: list[Text], shell: State) -> list[Text]:
    """The arguments that these give: an unquoted variable may give several, or none."""
    fields: list[Text] = []
    for word in words:
        if not _NOT_PLAIN.search(word.value):
            fields.append(word)
            continue
        for each in brace_lists(word, shell.budget) if "{" in word.value else [word]:
            fields += _fields(each, shell)
    return fields


def _fields(word: Text, shell: State) -> Iterator[Text]:
    fields: list[list[Text]] = [[]]
    is_glob = False
    for text, splits, is_quoted in _pieces(word, shell):
        if text is None:
            fields.append([])
        elif not splits:
            fields[-1].append(text)
            is_glob |= not is_quoted and "*" in text.value
        else:
            chunks = split_fields(text, shell, keeps_ends=True)
            for index, chunk in enumerate(chunks):
                fields += [[]] if index else []
                is_inner = index < len(chunks) - 1 and (index or text.value[0] not in _BLANKS)
                fields[-1] += [chunk] if chunk or is_inner else []
    for field in (Text.join(each) for each in fields if each):
        yield from (is_glob and shell.host.matching(field, shell)) or [field]


def split_fields(
    text: Text, shell: State, *, keeps_ends: bool = False, most: int = 0
) -> list[Text]:
    """At the characters of IFS. With `keeps_ends`, a separator at an end gives an empty field.

    The last of `most` fields is all the rest.
    """
    given = shell.variables.get("IFS")
    separators = given.value if isinstance(given, Text) else _BLANKS
    blanks = "".join(each for each in separators if each in _BLANKS)
    others = re.escape("".join(each for each in separators if each not in _BLANKS))
    around = f"[{blanks}]*" if blanks else ""
    forms = (others and f"{around}[{others}]{around}", blanks and f"[{blanks}]+")
    text = text if keeps_ends else text.strip(blanks)
    fields: list[Text] = []
    start = 0
    for separator in re.finditer("|".join(filter(None, forms)) or "(?!)", text.value):
        if len(fields) == most - 1:
            break
        fields.append(text[start : separator.start()])
        start = separator.end()
    return [*fields, text[start:]] if keeps_ends or start < len(text) else fields


def expand_value(text: Text, shell: State, *, in_heredoc: bool = False) -> Text:
    """An assignment's value or a heredoc's body, neither of which is split."""
    if not _SPECIAL.search(text.value):
        return text
    pieces = (piece.text for piece in _pieces(text, shell, in_heredoc=in_heredoc))
    return Text.join([text[:0], *(text.standing_for(" ") if p is None else p for p in pieces)])


def expand_pattern(word: Text, shell: State) -> str:
    """In which what was quoted matches only itself."""
    pieces = (piece for piece in _pieces(word, shell) if piece.text)
    return "".join(literal(str(p.text)) if p.is_quoted else str(p.text) for p in pieces)


def arithmetic(expression: Text, shell: State) -> Number:
    def get(name: str) -> Number:
        value = shell.get(name, expression)
        number = value.value.strip() or "0" if isinstance(value, Text) else ""
        return int(number) if re.fullmatch(r"-?(?:0|[1-9]\d{0,17})", number) else None

    def put(name: str, number: Number) -> None:
        shell.set(name, number_text(number, expression))

    return calculate(expand_value(expression, shell).value, get, put)


def number_text(number: Number, place: Text) -> Text:
    if number is None:
        return gap(place, "it is computed from a number that is not known")
    return place.standing_for(str(number))


def unescaped(text: Text) -> Text:
    """As `$'...'`, `echo -e` and `printf` read it."""
    return text.replace(
        r"""\\([ntr\\'"])""", lambda each: text.group(each).standing_for(_ESCAPES[each[1]])
    )


def _pieces(text: Text, shell: State, *, in_heredoc: bool = False) -> Iterator[_Piece]:
    for piece, expansion in _scanned(text, in_heredoc):
        if expansion is None:
            yield piece
        else:
            yield from _expansion(expansion, shell, piece.is_quoted)


@remembered
def _scanned(text: Text, in_heredoc: bool) -> list[tuple[_Piece, Text | None]]:
    """Each piece, with the expansion that it stands for if it is one."""
    found: list[tuple[_Piece, Text | None]] = []

    def keep(start: int, end: int, is_quoted: bool = True) -> None:
        found.append((_Piece(text[start:end], False, is_quoted), None))

    source, cursor, quoted = text.value, 0, in_heredoc
    opened = -1  # where the quote is that has held nothing yet
    while special := _SPECIAL.search(source, cursor):
        start, sign = special.start(), special[0]
        if start > cursor:
            keep(cursor, start, quoted)
        cursor = special.end()
        if sign[0] == "\\":
            is_escape = not quoted or sign[1] in ("$`\\" if in_heredoc else '$`\\"')
            if sign[1] != "\n":
                keep(start + is_escape, cursor)
        elif (in_heredoc and sign == '"') or (quoted and sign in ("'", "$'", "<(")):
            keep(start, cursor)
        elif sign == '"':
            if quoted and start == opened:
                keep(cursor, cursor)
            quoted, opened = not quoted, cursor
        elif sign == "'":
            cursor = source.find("'", cursor) + 1 or len(source) + 1
            keep(start + 1, cursor - 1)
        else:
            name = _NAME.match(source, start) if sign[0] == "$" and sign[1] not in "({'" else None
            cursor = name.end() if name else end_of_bracket(source, cursor - 1)
            found.append((_Piece(None, False, quoted), text[start:cursor]))
    if cursor < len(source):
        keep(cursor, len(source), quoted)
    return found


def _expansion(written: Text, shell: State, quoted: bool) -> Iterator[_Piece]:
    sign = written.value[:3]
    value: Text | list[Text]
    if sign == "$((" and written.value.endswith("))"):
        value = number_text(arithmetic(written[3:-2], shell), written)
    elif sign[:2] == "$'":
        value, quoted = unescaped(written[2:-1]), True
    elif sign[:2] == "<(":
        value = written.standing_for(f"/dev/fd/{written.origin[1]}")
        shell.host.write(value, shell.capture(written[2:-1]), shell, appends=False)
    elif sign[0] == "`" or sign[:2] == "$(":
        output = shell.capture(written[1 + (sign[0] == "$") : -1])
        value = output[: len(output.value.rstrip("\n"))]
    else:
        value = parameters.expand(written, shell, Expander(shell, quoted))
    for index, item in enumerate(value if isinstance(value, list) else [value]):
        shell.budget.spend(characters=len(item.value))
        if index:
            yield _Piece(None)
        yield _Piece(item, not quoted, quoted)


class Expander(NamedTuple):
    """What `${a:-word}` and its like need for the words inside them."""

    shell: State
    is_quoted: bool = False

    def fallback(self, word: Text) -> Text:
        """Within double quotes, its single quotes are ordinary characters."""
        is_literal = self.is_quoted and "'" in word.value and '"' not in word.value
        with self.shell.budget.nested():
            return expand_value(word, self.shell, in_heredoc=is_literal)

    def value(self, word: Text) -> Text:
        with self.shell.budget.nested():
            return expand_value(word, self.shell)

    def pattern(self, word: Text) -> str:
        with self.shell.budget.nested():
            return expand_pattern(word, self.shell)

    def number(self, word: Text) -> Number:
        with self.shell.budget.nested():
            return arithmetic(word, self.shell)


def end_of_bracket(source: str, opener: int) -> int:
    """The offset after the bracket or quote that closes this one."""
    pending = [_CLOSERS[source[opener]]]
    for token in _INSIDE.finditer(source, opener + 1):
        sign, awaited = token[0], pending[-1]
        if sign == awaited:
            pending.pop()
            if not pending:
                return token.end()
        elif awaited in "'`" or sign[0] == "\\":
            continue
        elif sign[0] == "$" or sign == "`" or (awaited != '"' and sign in "\"'"):
            pending.append(_CLOSERS[sign[-1]])
        elif _CLOSERS.get(sign) == awaited:
            pending.append(awaited)
    return len(source)
