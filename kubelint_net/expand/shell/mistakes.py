"""Slips in a script that change what its commands get."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError, Problem, problem
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.shell import parse_shell
from kubelint_net.syntax.statements import Simple
from kubelint_net.syntax.text import Text, quoted

_OPEN_QUOTE = Pattern(r"""^(?:[^'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*+")*+(['"])""")
# In these a quote may stand alone, or nest.
_OTHER_QUOTING = Pattern(r"[#`\n]|<<|\$['({]")


def line_end_problem(file: File) -> list[Problem]:
    return _carriage_returns(file.as_saved) if file.path == file.host else []


@remembered
def _carriage_returns(text: Text) -> list[Problem]:
    end = text.find(r"(?m)^(?:#!.*|[^#\n].*)(\r)$", 1) if "\r" in text.value else None
    if not end:
        return []
    message = (
        "this file has Windows line ends, and the shell keeps the carriage return in each value "
        "and argument"
    )
    found = problem("carriage-return", end.at, message, "save it with LF line ends")
    return [found.fixed_by(*(each.edit("") for each in text.find_all(r"\r(?=\n)")))]


def lost_flags(command: Simple) -> list[Problem]:
    """A command that starts with a flag was meant to continue the one before."""
    if not (flag := command.lost_flag):
        return []
    message = f"the shell runs {quoted(flag)} as a command: the line before does not continue"
    advice = "end that line with a backslash, with no blank or comment after it"
    return [problem("stray-argument", flag.at, message, advice)]


def open_quote(line: Text, command: Simple) -> MalformedError | None:
    """In a line that `command` hands to another shell. The first takes that quote for text."""
    quote = None if _OTHER_QUOTING.search(line.value) else line.find(_OPEN_QUOTE, 1)
    # One that a variable brings may have been escaped on its way.
    if not quote or quote.at[:2] not in (word.at[:2] for word in command.words):
        return None
    message = "this quote is never closed, so the shell that gets the line refuses to run it"
    return MalformedError("unbalanced-quote", quote.at, message, "close it, or remove it")


def split_values(text: Text) -> list[Problem]:
    """In a file of variables."""
    commands = (each for each in parse_shell(text).body if isinstance(each, Simple))
    return [
        problem(
            "unquoted-value",
            each.words[0].at,
            f"a blank ends {each.assignments[-1].name}: the shell runs the rest as a command and "
            "sets nothing",
            "put the value in quotes",
        )
        for each in commands
        if each.assignments and each.words and each.words[0].value.startswith("-")
    ]
