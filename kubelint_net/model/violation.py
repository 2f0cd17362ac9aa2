"""What a check or a reader finds, before a policy gives it a rule id and a severity."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from kubelint_net.model.location import Location


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"

    def reaches(self, threshold: Severity) -> bool:
        order = list(Severity)
        return order.index(self) <= order.index(threshold)


class Label(NamedTuple):
    """One side of a conflict. `fact` tells the engine which part the side came from."""

    at: Location
    message: str = ""
    fact: object = None


class Violation(NamedTuple):
    """The first label is the line to edit. `severity` is set where it is not the rule's usual."""

    message: str
    labels: tuple[Label, ...]
    help: str = ""
    severity: Severity | None = None


class Problem(NamedTuple):
    """A mistake inside one format, raised by its parser or reader under a rule's id."""

    rule: str
    violation: Violation


def problem(
    rule: str, at: Location, message: str, help: str = "", severity: Severity | None = None
) -> Problem:
    return Problem(rule, Violation(message, (Label(at),), help, severity))


class MalformedError(Exception):
    """A parser cannot go on."""

    def __init__(self, rule: str, at: Location, message: str, help: str = "") -> None:
        super().__init__(message)
        self.problem = problem(rule, at, message, help)
