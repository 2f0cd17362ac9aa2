"""What keeps the work on one file bounded. docs/limits.md lists the limits."""

from __future__ import annotations

from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import Text

MAX_VALUES = 500_000  # in one YAML or JSON document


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
