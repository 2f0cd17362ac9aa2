"""What keeps the work on one file bounded. docs/limits.md lists the limits."""

from __future__ import annotations

from collections.abc import Callable
from time import thread_time
from typing import TypeVar

from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import MAX_DEPTH

T = TypeVar("T")
MAX_VALUES = 500_000  # in one YAML or JSON document
# Of processor time, for one file. Real ones take a fraction of it, but a parser is far slower on
# broken text, and nothing in the text foretells that.
MAX_PARSING_SECONDS = 3


class LimitError(MalformedError):
    """The text may be valid, but it is past a limit."""

    def __init__(self, place: Text, reason: str) -> None:
        advice = "mend the file, or add it to `exclude` in the settings"
        super().__init__("unreadable-file", place.at, reason, advice)


class Allowance:
    """How much the variables of one file may put in. Those that name others multiply."""

    def __init__(self, characters: int = 500_000) -> None:
        self._left = characters

    def covers(self, size: int) -> bool:
        self._left -= size
        return self._left >= 0

    def spend(self, value: Text | None) -> Text | None:
        """The value, or None once too much has been put in."""
        return value if value is not None and self.covers(len(value) + 1) else None


class ParsingTime:
    """The time that the documents of one file have taken so far."""

    def __init__(self) -> None:
        self._seconds = 0.0

    def spend(self, whole: Text, parse: Callable[[], T]) -> T:
        """A document that was begun in time is finished."""
        if self._seconds >= MAX_PARSING_SECONDS:
            raise too_slow(whole)
        start = thread_time()
        try:
            return parse()
        finally:
            self._seconds += thread_time() - start


def too_slow(whole: Text) -> LimitError:
    return LimitError(whole[:1], f"it takes more than {MAX_PARSING_SECONDS} seconds to parse")


def too_deep(place: Text) -> LimitError:
    return LimitError(place, f"values are nested more than {MAX_DEPTH} deep")


def too_many_values(place: Text) -> LimitError:
    return LimitError(place, f"it holds more than {MAX_VALUES:,} values")
