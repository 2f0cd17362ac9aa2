"""The quoting mistakes of an environment file, and what systemd makes of each."""

from __future__ import annotations

import re

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import Problem, problem
from kubelint_net.syntax.envfile import EnvAssignment, Segment
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.typography import find_typography

_NEXT_ASSIGNMENT = Pattern(r"\n[ \t]*(?:export +)?([A-Z_][A-Z0-9_]*)=")
_ENDS_IN_COMMENT = Pattern(r"\n[ \t]*#[^\n]*\Z")
_TRAILING_COMMENT = Pattern(r"(?:^|(?<=[ \t]))#.*")


def runaway_quote(assignment: EnvAssignment) -> Problem | None:
    """A quote that takes in the lines after it."""
    for index, segment in enumerate(assignment.segments):
        written = segment.written
        swallowed = _NEXT_ASSIGNMENT.search(written.value)
        runs_on = swallowed or not segment.closed or _ENDS_IN_COMMENT.search(written.value)
        if not (segment.quote and runs_on):
            continue
        name = assignment.name
        effect = f"{name} swallows {swallowed[1]}" if swallowed else f"{name} takes in the line end"
        effect += f", and systemd before v239 (RHEL 7) drops {name} altogether"
        if index and not written.value[1:].partition("\n")[0].strip():
            message = f"a stray quote opens a string that is not closed: {effect}"
            found = problem("unbalanced-quote", written[:1].at, message, "remove this quote")
            return found.fixed_by(written[:1].edit(""))
        line = written[1:].partition("\n")[0].strip()
        if segment.quote == '"' and (curly := find_typography(line.find("[“”]$") or line[:0])):
            return curly
        message = f"this quote is not closed: {effect}"
        advice = f"end the value with {segment.quote}"
        return problem("unbalanced-quote", written[:1].at, message, advice)
    return None


def quoting_problem(assignment: EnvAssignment, *, surely_systemd: bool) -> Problem | None:
    """A mistake within one value. Unless `surely_systemd`, only one that breaks a shell too."""
    if not assignment.segments:
        return None
    name, last = assignment.name, assignment.segments[-1]
    comment = None if last.quote else last.written.find(_TRAILING_COMMENT)
    if comment and surely_systemd:
        message = f"systemd reads this comment as part of {name}"
        return problem("unquoted-value", comment.at, message, "move it to a line of its own")
    if found := find_typography(without_comment(assignment)):
        return found
    if not last.quote and (stray := _odd_quote(last.written[: -len(comment or "") or None])):
        message = f"this quote has no partner: it stays in {name}, and a shell refuses the file"
        found = problem(
            "unbalanced-quote", stray.at, message, "remove it, or quote the whole value"
        )
        is_closing = re.fullmatch(r"""[^\s"']*["']\s*""", last.written.value)
        return found.fixed_by(stray.edit("") if is_closing else None)
    if broken := next(filter(None, map(_broken_continuation, assignment.segments)), None):
        return broken
    return next(filter(None, map(_glued, assignment.segments, assignment.segments[1:])), None)


def without_comment(assignment: EnvAssignment) -> Text:
    """The value as a shell would end it."""
    last = assignment.segments[-1] if assignment.segments else None
    comment = last.written.find(_TRAILING_COMMENT) if last and not last.quote else None
    return assignment.value[: -len(comment)].strip() if comment else assignment.value


def _broken_continuation(segment: Segment) -> Problem | None:
    written = segment.written
    if (
        found := written.find(r"\\(\r)", 1)
        or (written.value.endswith("\\\r") and written[-1:])
        or None
    ):
        message = "a carriage return follows this backslash, so the line does not continue"
        advice = "save the file with LF line ends"
        return problem("carriage-return", found.at, message, advice).fixed_by(found.edit(""))
    if segment.quote == "'" and (found := written.find(r"(\\)\n", 1)):
        message = (
            "in single quotes this does not continue the line: from v239, systemd passes it on"
        )
        return problem("stray-argument", found.at, message, "use double quotes")
    if segment.quote == '"' and (found := written.find(r"(?<!\\)(\\[ \t]+|\\\\)\n", 1)):
        message = "this does not continue the line: the program gets a stray argument, and systemd "
        message += "before v239 (RHEL 7) drops the variable"
        return problem("stray-argument", found.at, message, "end the line with one backslash")
    return None


def swallowed_by_comment(text: Text) -> Problem | None:
    found = text.find(r"(?m)^[ \t]*#.*(?<!\\)\\\n[ \t]*([A-Z_][A-Z0-9_]*)=", 1)
    if found is None:
        return None
    message = f"the comment above ends in a backslash, so systemd before v254 never sets {found}"
    return problem("stray-argument", found.at, message, "remove the backslash from the comment")


def _odd_quote(written: Text) -> Text | None:
    quotes = list(written.find_all(r'(?<!\\)"')) or list(written.find_all(r"(?<!\\)'"))
    return quotes[-1] if len(quotes) % 2 else None


def _glued(first: Segment, second: Segment) -> Problem | None:
    """`A="--a" "--b"`: systemd drops the blank, and a shell runs the second word."""
    before, after = first.written.at, second.written.at
    touches = (before.end_line, before.end_column) == (after.line, after.column)
    if touches or not second.written.value.lstrip("\"'").startswith("-"):
        return None
    message = "text after the closing quote is glued to the value with no blank between"
    return problem("unquoted-value", after, message, "put the whole value in one pair of quotes")
