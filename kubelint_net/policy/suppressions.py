"""`# kubelint-net: ignore[rule] reason` comments."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from kubelint_net.artifacts.file import File
from kubelint_net.grouping.verdicts import Verdict
from kubelint_net.model.location import Location
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.record import Record
from kubelint_net.model.sorting import grouped
from kubelint_net.model.spelling import did_you_mean
from kubelint_net.model.violation import problem
from kubelint_net.syntax.text import Text, quoted

_MOST_COMMENTS = 10_000
UNUSED = "unused-suppression"
_LEADER = r"(?:\{?#|;|//|!)"
_COMMENT = Pattern(
    rf"{_LEADER}{{1,200}}+[ \t]*kubelint-net:[ \t]*(ignore(-file)?(?:[ \t]*\[([^\]\n]*)\])?)"
)
_OPENS_BLOCK = Pattern(r"[:-]\s+[|>][-+0-9]*\s*(?:#.*)?$")
_OPENS_QUOTE = Pattern(r'\s*\w+="[^"]*$')


class _Suppression(Record):
    """`lines` is None for the whole file."""

    rule: Text
    lines: range | None
    used: bool = False


class Suppressions:
    def __init__(self, files: Iterable[File | None]) -> None:
        commented = (file for file in files if file and file.mentions("kubelint-net:"))
        found = ((file.path, each) for file in commented for each in _find(file.text))
        self._found = grouped(found, lambda pair: (pair[0], pair[1].rule.value))

    def silences(self, verdict: Verdict) -> bool:
        """A comment at any of a finding's places silences it."""
        rule, violation = verdict.problem
        matching = [
            suppression
            for label in violation.labels
            for _, suppression in self._found.get((label.at.path, rule), ())
            if _covers(suppression, label.at)
        ]
        for suppression in matching:
            suppression.used = True
        return bool(matching)

    def unused(self, known: Collection[str], active: Collection[str]) -> Iterator[Verdict]:
        """A comment for a rule that did not run may still be needed."""
        for suppression in (each for found in self._found.values() for _, each in found):
            rule = suppression.rule.value
            if rule in known:
                if suppression.used or rule not in active or rule == UNUSED:
                    continue
                message, advice = f"there is no {rule} finding here to ignore", "remove the comment"
            elif rule.startswith("ignore"):
                message, advice = "this comment names no rule", "write ignore[rule-id]"
            else:
                message = f"there is no rule {quoted(rule)}{did_you_mean(rule, known)}"
                advice = "`kubelint-net rules` lists the ids"
            yield Verdict(problem(UNUSED, suppression.rule.at, message, advice), None)


def comment_for(rule: str, lines: list[str], line: int) -> tuple[int, str]:
    """A comment that covers a line, and the line before which it goes: its statement's first."""
    first = next(i for i in range(line) if _statement_end(lines, i) >= line - 1)
    text = lines[first]
    end = "\r\n" if text.endswith("\r") else "\n"
    return first + 1, f"{text[: _indent(text)].rstrip(end)}# kubelint-net: ignore[{rule}]{end}"


def _covers(suppression: _Suppression, at: Location) -> bool:
    return suppression.lines is None or at.line in suppression.lines


def _find(text: Text) -> Iterator[_Suppression]:
    lines = text.value.split("\n")
    ends: dict[int, int] = {}
    statement = 0  # the first line that is no comment, from the last comment that stood alone
    for comment in islice(_COMMENT.finditer(text.value), _MOST_COMMENTS):
        at = text.group(comment).at
        first = at.line - 1
        if at.column - 1 <= _indent(lines[first]):  # alone: it is about the next statement
            following = range(max(first, statement), len(lines))
            first = statement = next(
                (i for i in following if not _is_comment(lines[i])), len(lines) - 1
            )
        if first not in ends:
            ends[first] = _statement_end(lines, first)
        covered = None if comment[2] else range(at.line, ends[first] + 2)
        names = text.group(comment, 3).split(",") if comment[3] else [text.group(comment, 1)]
        yield from (_Suppression(name.strip(), covered) for name in names if name.strip())


def _is_comment(line: str) -> bool:
    return bool(re.match(rf"\s*{_LEADER}", line))


def _statement_end(lines: list[str], first: int) -> int:
    """No comment can stand inside a continued line or a block of text, so they count as one."""
    last = first
    if _OPENS_BLOCK.search(lines[first]):
        indent = _indent(lines[first])
        while last + 1 < len(lines) and (
            _indent(lines[last + 1]) > indent or not lines[last + 1].strip()
        ):
            last += 1
    elif _OPENS_QUOTE.match(lines[first]):
        last = next((i for i in range(first + 1, len(lines)) if '"' in lines[i]), first)
    while last + 1 < len(lines) and lines[last].rstrip().endswith("\\"):
        last += 1
    return last


def _indent(line: str) -> int:
    return next((i for i, character in enumerate(line) if not character.isspace()), len(line))
