"""Load an environment file, with its quoting mistakes."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.unit import Environment, Variable
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import Problem, problem
from kubelint_net.syntax.env_quoting import (
    quoting_problem,
    runaway_quote,
    swallowed_by_comment,
    without_comment,
)
from kubelint_net.syntax.envfile import EnvAssignment, parse_env
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Document

_NAME = Pattern(r"(export\s+)?([A-Za-z_]\w*)", re.ASCII)
_NOT_AN_ENV_FILE = Pattern(
    r"(?m)^(?:\[(?:Unit|Service|Install)\]|apiVersion:|#cloud-config|#!|FROM |[\w.%-]+:(?: |$))"
    r"|^[^#\n]*<<-? ?[\"']?[A-Z]{3}|^```|^\[\w+@"
)


def load_environment(file: File, *, surely_systemd: bool) -> Environment:
    """Unless `surely_systemd`, a shell may source the file, and what suits either is accepted."""
    document = mask_templates(file.text)
    variables: dict[str, Variable] = {}
    problems: list[Problem] = []
    repeats: list[tuple[Variable, Variable]] = []
    complete = not (document.is_open or document.conditional)
    text = _without_conditions(document)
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
        if match[1] and surely_systemd:
            message = f"systemd drops a line that starts with `export`, so {name} is never set"
            problems.append(
                problem("invalid-value", assignment.name.at, message, "remove `export`")
            )
        elif earlier := variables.get(name.value):
            repeats.append((earlier, Variable(name, value)))
        variables[name.value] = Variable(name, value)
    if surely_systemd and (swallowed := swallowed_by_comment(text)):
        problems.append(swallowed)
        complete = False
    if file.encoding.startswith("utf-16"):
        message = "this file is saved as UTF-16, which neither systemd nor a shell can read"
        problems.append(problem("unreadable-file", text[:1].at, message, "save it as UTF-8"))
    return Environment(variables, problems, complete, tuple(repeats))


def _without_conditions(document: Document) -> Text:
    """What a template may leave out is unknown, and its quotes need not pair up."""
    value = document.text.value
    for start, end in document.conditional:
        hidden = re.sub(r"(?<==)[^\n]*|[\"']", lambda m: "$" * len(m[0]), value[start:end])
        value = value[:start] + hidden + value[end:]
    return document.text.masked(value)


def _lost_to_encoding(
    file: File, assignment: EnvAssignment, surely_systemd: bool
) -> Problem | None:
    name = assignment.name
    if file.encoding == "utf-8-sig" and name.at.line == 1:
        message = f"a byte order mark stands before {name}, so the variable is never set"
        return problem("syntax-error", name.at, message, "save the file as UTF-8 without a BOM")
    foreign = assignment.value.find(r"[^\x00-\x7f\ue000]+")
    if foreign and surely_systemd and not file.encoding.startswith("utf"):
        message = f"the value of {name} is not UTF-8, so systemd loads none of this file"
        return problem("unreadable-file", foreign.at, message, "save the file as UTF-8")
    return None


def is_env_file(file: File) -> bool:
    return "=" in file.text.value and not _NOT_AN_ENV_FILE.search(file.text.value)
