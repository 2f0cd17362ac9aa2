"""A setting that is given twice, in any format."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.model.violation import Label, Problem, Violation
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text


def set_twice(name: str, earlier: Text | None, later: Text | None) -> Iterator[Problem]:
    if earlier and later and earlier.value != later.value and not is_marked(f"{earlier} {later}"):
        labels = (Label(later.at, "this value wins"), Label(earlier.at, "this one is dropped"))
        message = f"{name} is set twice, and the first value is lost"
        yield Problem("duplicate-key", Violation(message, labels, "keep one of them"))
