from __future__ import annotations

from typing import NamedTuple

_LONGEST_WAY = 12


class Way:
    """The lines that a value passed since it was written. It is no part of a place's identity.

    `fallback_for` is the variable in whose absence the value counts.
    """

    __slots__ = ("fallback_for", "steps")

    def __init__(self, steps: tuple[tuple[str, int], ...] = (), fallback_for: str = "") -> None:
        self.steps = steps
        self.fallback_for = fallback_for

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Way)

    def __hash__(self) -> int:
        return 0

    def __repr__(self) -> str:
        return "Way()"

    def is_same(self, other: Way) -> bool:
        return (self.steps, self.fallback_for) == (other.steps, other.fallback_for)

    def then(self, step: tuple[str, int]) -> Way:
        is_new = step not in self.steps[-1:]
        return Way((*self.steps[:_LONGEST_WAY], step), self.fallback_for) if is_new else self


DIRECT = Way()


class Location(NamedTuple):
    """A span of a file. Lines and columns start at 1 and count characters; the end is exclusive.

    A value that no file states has the place where it would be written, and `default` names the
    tool whose default it is.
    """

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    default: str = ""
    way: Way = DIRECT

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"
