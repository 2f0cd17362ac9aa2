"""Load an environment file, with its quoting mistakes."""

from __future__ import annotations

import re
from typing import NamedTuple

from kubelint_net.model.violation import Problem, problem
from kubelint_net.syntax.env_quoting import quoting_problem, runaway_quote, without_comment
from kubelint_net.syntax.envfile import Assignment, parse_env
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.file import File

_NAME = re.compile(r"(export\s+)?([A-Za-z_]\w*)", re.ASCII)


class Variable(NamedTuple):
    name: Text
    value: Text


class Environment(NamedTuple):
    """A broken value is a hole. `complete` is false if lines were swallowed or may be added."""

    variables: dict[str, Variable]
    problems: list[Problem]
    complete: bool


def load_environment(file: File, *, surely_systemd: bool) -> Environment:
    """Unless `surely_systemd`, a shell may source the file, and what suits either is accepted."""
    document = mask_templates(file.text)
    variables: dict[str, Variable] = {}
    problems: list[Problem] = []
    complete = not document.is_open
    text = document.text
    for start, end in document.conditional:
        # What a template may leave out is unknown, and its quotes need not pair up.
        hidden = re.sub(r"(?<==)[^\n]*|[\"']", lambda m: "$" * len(m[0]), text.value[start:end])
        text = text.masked(text.value[:start] + hidden + text.value[end:])
        complete = False
    for assignment in parse_env(text):
        match = _NAME.fullmatch(assignment.name.value)
        if not match:
            continue
        name = assignment.name.group(match, 2)
        runaway = runaway_quote(assignment)
        mistake = runaway or quoting_problem(assignment, surely_systemd=surely_systemd)
        complete &= runaway is None
        value = without_comment(assignment)
        # Less its comment, a value is still what its author meant.
        if runaway or quoting_problem(assignment, surely_systemd=False):
            value = value.as_hole()
        problems += filter(None, [mistake or _lost_to_encoding(file, assignment, surely_systemd)])
        variables[name.value] = Variable(name, value)
    if file.encoding.startswith("utf-16"):
        message = "this file is saved as UTF-16, which neither systemd nor a shell can read"
        problems.append(problem("unreadable-file", text[:1].at, message, "save it as UTF-8"))
    return Environment(variables, problems, complete)


def _lost_to_encoding(file: File, assignment: Assignment, surely_systemd: bool) -> Problem | None:
    name = assignment.name
    if file.encoding == "utf-8-sig" and name.at.line == 1:
        message = f"a byte order mark stands before {name}, so the variable is never set"
        return problem("syntax-error", name.at, message, "save the file as UTF-8 without a BOM")
    foreign = assignment.value.find(r"[^\x00-\x7f\ue000]+")
    if foreign and surely_systemd and not file.encoding.startswith("utf"):
        message = f"the value of {name} is not UTF-8, so systemd loads none of this file"
        return problem("unreadable-file", foreign.at, message, "save the file as UTF-8")
    return None
