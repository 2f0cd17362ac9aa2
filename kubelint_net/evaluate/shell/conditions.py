"""`test`, `[ ]`, `[[ ]]` and `(( ))`: true, false, or the branch in which they would be true."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterator

from kubelint_net.evaluate.shell.patterns import is_pattern, literal, matches
from kubelint_net.evaluate.shell.state import State, Status
from kubelint_net.evaluate.shell.words import (
    arithmetic,
    end_of_bracket,
    expand_pattern,
    expand_value,
)
from kubelint_net.evaluate.values import is_gap
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import HOLE, Text

_TOKEN = Pattern(r"""\\[\s\S]|\$[({]|["'`]|\s+|&&|\|\|""")
_NUMERIC: dict[str, Callable[[int, int], bool]] = {
    f"-{name}": getattr(operator, name) for name in ("eq", "ne", "lt", "le", "gt", "ge")
}
_EXISTS = ("-e", "-f", "-r", "-s", "-x", "-d")


def negated(status: Status) -> Status:
    return status.negated if isinstance(status, Branch) else not status


def bracketed(written: Text, shell: State) -> Status:
    if written.value.startswith("(("):
        number = arithmetic(written[2:-2], shell)
        return Branch(written.value) if number is None else bool(number)
    is_double = written.value.startswith("[[")
    return holds(_operands(written, 1 + is_double), shell, has_patterns=is_double)


@remembered
def _operands(written: Text, brackets: int) -> list[Text]:
    return list(_words(written[brackets:-brackets]))


def _words(text: Text) -> Iterator[Text]:
    start = cursor = 0
    while token := _TOKEN.search(text.value, cursor):
        cursor = token.end()
        if token[0][0] in "$\"'`":
            cursor = end_of_bracket(text.value, cursor - 1)
        elif token[0][0] != "\\" or token[0] == "\\\n":
            yield from filter(
                None, (text[start : token.start()], text.group(token).strip(" \t\n\\"))
            )
            start = cursor
    yield from filter(None, [text[start:]])


def holds(words: list[Text], shell: State, *, has_patterns: bool = False) -> Status:
    """The words are as written."""
    values = [word.value for word in words]
    unknown = Branch(" ".join(values))
    if any(value.lstrip("\\").startswith("(") for value in values):
        return unknown
    for signs, decisive in ((("||", "-o"), True), (("&&", "-a"), False)):
        cuts = [i for i, value in enumerate(values) if value in signs and i]
        if cuts:
            spans = zip([-1, *cuts], [*cuts, len(words)], strict=True)
            found = [holds(words[a + 1 : b], shell, has_patterns=has_patterns) for a, b in spans]
            open_ones = [each for each in found if isinstance(each, Branch)]
            if decisive in found or not open_ones:
                return decisive if decisive in found else not decisive
            return open_ones[0] if len(open_ones) == 1 else unknown
    negations = next((i for i, value in enumerate(values) if value != "!"), 0)
    status = _primary(words[negations:], shell, has_patterns)
    if status is None:
        status = Branch(str(words[0].at) if "$?" in values else " ".join(values[negations:]))
    return negated(status) if negations % 2 else status


def _primary(words: list[Text], shell: State, has_patterns: bool) -> Status | None:
    match [word.value for word in words]:
        case [_] | ["-n", _]:
            return negated(equals(expand_value(words[-1], shell), ""))
        case ["-z", _]:
            return equals(expand_value(words[1], shell), "")
        case [flag, _] if flag in _EXISTS:
            return shell.host.exists(expand_value(words[1], shell), shell) or None
        case [_, "=" | "==" | "!=" as sign, _]:
            one, other = words[0], words[2]
            one, other = (other, one) if "$" not in one.value and not has_patterns else (one, other)
            pattern = expand_pattern(other, shell) if has_patterns else None
            pattern = literal(expand_value(other, shell).value) if pattern is None else pattern
            status = equals(expand_value(one, shell), pattern)
            return negated(status) if sign == "!=" else status
        case [_, sign, _] if sign in _NUMERIC:
            numbers = [arithmetic(word, shell) for word in words[::2]]
            if numbers[0] is not None and numbers[1] is not None:
                return _NUMERIC[sign](numbers[0], numbers[1])
    return None


def equals(text: Text, pattern: str) -> Status:
    """Tests of one unknown against different words exclude each other."""
    if pattern == "*" or not (text.has_hole or HOLE in pattern):
        return matches(pattern, text.value)
    if not pattern and not is_gap(text):
        return False
    hole = text.find(f"{HOLE}+") or text
    subject = re.sub(r"""[${}"']|:-.*""", "", hole.written)
    subject = str(hole.at) if subject == "?" else subject  # each is another command's
    if is_pattern(pattern) or HOLE in pattern:
        return Branch(f"{subject} matches {pattern}")
    return Branch(subject, pattern)
