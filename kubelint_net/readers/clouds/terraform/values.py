"""What an expression comes to: Text, bool, None, list, Map, a Reference, or UNKNOWN."""

from __future__ import annotations

from typing import Any, NamedTuple

from kubelint_net.syntax.limits import Allowance
from kubelint_net.syntax.text import Text

Value = Any
UNKNOWN = object()
LONGEST_TEXT = 200_000
# In characters. Each machine may be given the same user data, so it is more than a script's.
_MOST_WORK, _STEP = 3_000_000, 15


class Map(NamedTuple):
    """Each entry has its key as written. It `is_open` if it may have more."""

    entries: dict[str, tuple[Text, Value]]
    is_open: bool = False

    def get(self, name: str) -> Value:
        return self.entries[name][1] if name in self.entries else UNKNOWN


class Work(Allowance):
    """What a root module and those that it calls may do, all told."""

    def __init__(self) -> None:
        super().__init__(_MOST_WORK)
        self.depth = 0

    def takes_steps(self, count: int) -> bool:
        return self.covers(count * _STEP)

    def granted(self, value: Value) -> Value:
        """The value of a name, which is unknown once too much has been put in."""
        items = value.entries if isinstance(value, Map) else value
        size = len(items) if isinstance(items, Text | list | dict) else 0
        return value if self.covers(size + 1) else UNKNOWN


def is_true(value: Value) -> bool | None:
    if isinstance(value, Text):
        return {"true": True, "false": False}.get(value.value)
    return value if isinstance(value, bool) else None


def as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [] if value is None else [value]


def literal(value: Value) -> str:
    """A string that is known whole, or else nothing."""
    return value.value if isinstance(value, Text) and not value.has_hole else ""
