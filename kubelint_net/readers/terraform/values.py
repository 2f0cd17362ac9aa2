"""What an expression comes to: Text, bool, None, list, Map, a Reference, or UNKNOWN."""

from __future__ import annotations

from typing import Any, NamedTuple

from kubelint_net.syntax.text import Text

Value = Any
UNKNOWN = object()


class Map(NamedTuple):
    """Each entry has its key as written. It `is_open` if it may have more."""

    entries: dict[str, tuple[Text, Value]]
    is_open: bool = False

    def get(self, name: str) -> Value:
        return self.entries[name][1] if name in self.entries else UNKNOWN


def is_true(value: Value) -> bool | None:
    if isinstance(value, Text):
        return {"true": True, "false": False}.get(value.value)
    return value if isinstance(value, bool) else None


def as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else [] if value is None else [value]


def literal(value: Value) -> str:
    """A string that is known whole, or else nothing."""
    return value.value if isinstance(value, Text) and not value.has_hole else ""
