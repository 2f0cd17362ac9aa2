"""How a Makefile's text is cut: into lines, around references, and at an assignment's sign."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

_LINE = Pattern(r"((?:[^\\\n]++|\\\r\n|\\[\s\S]?)*+)\n?")
_MODIFIERS = Pattern(r"(?:(?:export|override|private)\s+(?![:?+!]*=))*")
_BRACKETS = {"(": Pattern(r"[()]"), "{": Pattern(r"[{}]")}


class Assignment(NamedTuple):
    name: Text
    operator: str
    value: Text
    modifiers: list[str]


@remembered
def logical_lines(text: Text) -> list[Text]:
    """Each with its continuations. Make takes CRLF for a line end."""
    lines = (line for line in text.find_all(_LINE, 1))
    return [without(line, r"\r(?=\n|$)") for line in lines]


def without(text: Text, pattern: str) -> Text:
    return text.replace(pattern, lambda _: text[:0])


def joined(line: Text) -> Text:
    return line.replace(r"(?<![ \t])(?:[ \t]*+\\\n)++[ \t]*", lambda m: _blank(line.group(m)))


def _blank(place: Text) -> Text:
    return place[:1].standing_for(" ")


def uncommented(line: Text) -> Text:
    if "#" not in line.value:
        return line
    signs = (i for i in outside_references(line.value, "#") if line.value[i - 1 : i] != "\\")
    return without(line[: next(signs, len(line))], r"\\(?=#)")


@remembered
def code_of(line: Text) -> Text:
    return without(uncommented(joined(line)), r"^\s+")


def closing(source: str, start: int) -> int:
    """The index of the bracket that closes the one at `start`, or else the length."""
    depth = 0
    for bracket in _BRACKETS[source[start]].finditer(source, start):
        depth += 1 if bracket[0] == source[start] else -1
        if not depth:
            return bracket.start()
    return len(source)


def outside_references(source: str, signs: str, opener: str = r"\$[({]") -> Iterator[int]:
    pattern, cursor = re.compile(rf"(\$\$)|({opener})|[{signs}]"), 0
    while found := pattern.search(source, cursor):
        cursor = closing(source, found.end() - 1) + 1 if found[2] else found.end()
        if not found.lastindex:
            yield found.start()


def arguments(text: Text, most: int | None = None) -> list[Text]:
    """The last one keeps its commas."""
    commas = list(outside_references(text.value, ",", r"\(|\$\{"))[: most and most - 1]
    return [text[a + 1 : b] for a, b in zip([-1, *commas], [*commas, len(text)], strict=True)]


def modifiers_of(line: Text) -> tuple[list[str], Text]:
    found = _MODIFIERS.match(line.value)
    assert found, "the pattern matches the empty string"
    return found[0].split(), line[found.end() :]


@remembered
def assignment_in(line: Text) -> Assignment | None:
    modifiers, line = modifiers_of(line)
    index = next(outside_references(line.value, ":="), None)
    sign = None if index is None else re.compile(r":{0,3}=").match(line.value, index)
    if not sign:
        return None
    start = sign.start() - line.value.endswith(("?", "+", "!"), 0, sign.start())
    name = line[:start].strip()
    if not name or any(True for _ in outside_references(name.value, r"\s")):
        return None
    value = without(line[sign.end() :], r"^[ \t]+")
    return Assignment(name, line.value[start : sign.end()], value, modifiers)
