"""A value that depends on a condition which cannot be decided."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

from kubelint_net.evaluate.values import Value, is_gap, same
from kubelint_net.model.branches import Branch, clash
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text

Guard = tuple[Branch, ...]
_MOST_VARIANTS, _MOST_FORKS, _MOST_PLAIN_FORKS = 8, 3, 30
_ADDRESS = Pattern(r"\d\.\d+\.\d+\.|\b[0-9a-fA-F]{3,4}:[0-9a-fA-F:]*:(?![g-z])")


class Choice(NamedTuple):
    options: tuple[tuple[Guard, Value], ...]


# What a variable holds.
Held: TypeAlias = "Value | Choice"


class UndecidedError(Exception):
    """What needs the value is done again, once under each guard."""

    def __init__(self, guards: Sequence[Guard], *, has_addresses: bool) -> None:
        self.guards = guards
        self.has_addresses = has_addresses


class Assumptions:
    """The branches that the run is in. All that it calls shares them."""

    def __init__(self, branches: Guard = ()) -> None:
        self.branches = branches
        # For each statement that is being done once for each value: whether those are addresses.
        self.forks: list[bool] = []
        self._plain_forks = 0

    def may_fork(self, *, has_addresses: bool) -> bool:
        """Addresses from two conditions might be paired as they never are.

        Other values seldom matter, and a long script has very many.
        """
        if has_addresses:
            return len(self.forks) < _MOST_FORKS and not any(self.forks)
        self._plain_forks += 1
        return self._plain_forks <= _MOST_PLAIN_FORKS and len(self.forks) < _MOST_FORKS - 1


def viable(choice: Choice, assumed: Collection[Branch]) -> list[tuple[Guard, Value]]:
    options = [each for each in choice.options if not clash(each[0], assumed)]
    return [each for each in options if all(b in assumed for b in each[0])][-1:] or options


def narrowed(choice: Choice, assumed: Collection[Branch]) -> Held:
    """Without the values of the ways that have ended."""
    options = tuple(each for each in choice.options if not clash(each[0], assumed))
    if len(options) in (0, len(choice.options)):
        return choice
    return Choice(options) if options[1:] else options[0][1]


def bears_addresses(value: Value) -> bool:
    if isinstance(value, dict):
        return any(map(bears_addresses, value.values()))
    return isinstance(value, Text) and bool(_ADDRESS.search(value.value))


def merged(name: str, options: Sequence[tuple[Guard, Held]], place: Text) -> Held:
    """What a name holds after the ways that were open have met. None is for a name not set."""
    if all(same(value, options[0][1]) for _, value in options):
        return options[0][1]
    flat = [
        (tuple(dict.fromkeys((*guard, *inner))), each)
        for guard, value in options
        for inner, each in (value.options if isinstance(value, Choice) else [((), value)])
        if not clash(guard, inner)
    ]
    given = [(guard, value) for guard, value in flat if value is not None]
    if len(given) == 1 and any(branch.subject == name for branch in given[0][0]):
        guard, value = given[0]  # as in `if [ -z "$A" ]; then A=1; fi`
        flat = [(guard, value.as_fallback(f"${name}") if isinstance(value, Text) else value)]
    elif len(given) != 1:  # such as a `case` that lists all that can be
        flat = [*given]
    for _, held in reversed(flat):
        # A list that a loop fills with unknown items is seldom left as it was.
        if isinstance(held, dict) and any(map(is_gap, held.values())):
            return held
    gaps = [value for _, value in flat if isinstance(value, Text) and is_gap(value)]
    if gaps:
        # What is there unless a user gives something else is a fallback.
        flat = [(guard, value) for guard, value in flat if value and not is_gap(value)]
        computed = [each for each in gaps if not (each.gap and each.gap.is_input)]
        if computed or not flat:
            return (computed or gaps)[0]
    if len(flat) > _MOST_VARIANTS:
        return gap(place, "it depends on too many conditions")
    return Choice(tuple(flat)) if flat else None
