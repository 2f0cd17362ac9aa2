"""Expand `$(...)`: variables, and the functions that need more than their arguments' text."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Protocol

from kubelint_net.evaluate.budget import Budget
from kubelint_net.evaluate.choices import Assumptions
from kubelint_net.evaluate.make.definitions import Definitions, Rank, literal
from kubelint_net.evaluate.make.functions import FUNCTIONS, absolute, patsubst, spaced, words
from kubelint_net.evaluate.make.lines import arguments, closing, joined, without
from kubelint_net.evaluate.values import is_gap, unset
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import HOLE, Text

_CALL = Pattern(r"([a-z-]+)[ \t]+")
_LONGEST_VALUE = 100_000


class Host(Protocol):
    """The folder that Make runs in."""

    folder: Text

    def output_of(self, script: Text) -> Text: ...

    def matching(self, pattern: Text) -> list[Text]:
        """The paths that are known to be there."""

    def included(self, path: Text) -> Text | None: ...

    def pass_over(self, text: Text) -> None: ...

    def supplied(self, name: str) -> Text | None:
        """What the settings give a variable that is not known."""

    def may_be_given(self, name: str) -> bool:
        """Whether a caller that is not followed may set it. Else its fallback counts."""


class Expander(ABC):
    def __init__(self, host: Host, budget: Budget, assumptions: Assumptions) -> None:
        self.host = host
        self.budget = budget
        self.assumptions = assumptions
        self.definitions = Definitions(assumptions)
        self._open: set[str] = set()

    @abstractmethod
    def read(self, text: Text) -> None:
        """Take in lines of a Makefile."""

    def expand(self, text: Text) -> Text:
        source, cursor, size = text.value, 0, 0
        pieces: list[Text] = []
        while 0 <= (start := source.find("$", cursor)) < len(source) - 1:
            is_bracketed = source[start + 1] in "({"
            end = closing(source, start + 1) if is_bracketed else start + 1
            written = text[start : end + 1]
            if written.value == "$$":
                value = written[1:]
            else:
                with self.budget.nested():
                    value = self._reference(written[2:-1] if is_bracketed else written[1:], written)
            self.budget.spend(characters=len(value))
            if (size := size + len(value)) > _LONGEST_VALUE:
                return gap(text[:1], "it grows too long")
            pieces += (text[cursor:start], value)
            cursor = end + 1
        return Text.join((*pieces, text[cursor:])) if pieces else text

    def value(self, name: str, place: Text) -> Text:
        """A name that nothing sets is a user's to give, so it is not taken for empty."""
        definition = self.definitions.current(name)
        if definition is None:
            is_parameter = name.isdigit() or not name.strip()
            return place[:0] if is_parameter else self._input(name, place)
        if name in self._open:
            return gap(place, f"`{name}` refers to itself")
        if definition.is_fallback and (not definition.text.strip() or self._is_given(name)):
            return self._input(name, place)
        opened = set() if definition.is_simple else {name}
        self._open |= opened
        try:
            value = self.expand(definition.text)
        finally:
            self._open -= opened
        return (value.as_fallback(f"${name}") if definition.is_fallback else value).via(place)

    def _input(self, name: str, place: Text) -> Text:
        return self.host.supplied(name) or unset(place, name)

    def _is_given(self, name: str) -> bool:
        return bool(self.host.supplied(name)) or self.host.may_be_given(name)

    def bound(self, values: Mapping[str, Text]) -> AbstractContextManager[None]:
        return self.definitions.scope(
            {name: (literal(value, Rank.AUTOMATIC),) for name, value in values.items()}
        )

    def _reference(self, inside: Text, written: Text) -> Text:
        if call := _CALL.match(inside.value):
            return self._function(call[1], joined(inside[call.end() :]), written)
        name = self.expand(inside)
        if name.has_hole:
            return gap(written, "the name of the variable is not known")
        if substitution := re.fullmatch(r"([^:]*):([^=]*)=(.*)", name.value):
            old, new = name.group(substitution, 2), name.group(substitution, 3)
            if "%" not in old.value:
                old, new = (Text.join((name.standing_for("%"), each)) for each in (old, new))
            value = self.value(substitution[1], written)
            return _unknown(value) or spaced(patsubst(old, new, value), written)
        return self.value(name.value, written)

    def _function(self, name: str, rest: Text, written: Text) -> Text:
        try:
            if name in _SPECIAL:
                most, special = _SPECIAL[name]
                return special(self, *arguments(rest, most)) or written[:0]
            if function := FUNCTIONS.get(name):
                given = [self.expand(each) for each in arguments(rest, function.arity)]
                needed = given[: name == "subst"] if function.keeps_gaps else given
                if name == "subst" and len(given[1]) * len(given[2]) > 100 * _LONGEST_VALUE:
                    return gap(written, "it grows too long")
                self.budget.spend(characters=10 * sum(map(len, given)))
                return _unknown(*needed) or spaced(function.apply(*given), written)
        except (TypeError, ValueError, IndexError):
            return gap(written, f"Make refuses the arguments of `{name}`")
        return gap(written, f"Make's function `{name}` is not followed")

    def _if(self, condition: Text, then: Text, otherwise: Text | None = None) -> Text | None:
        value = self.expand(condition.strip())
        if is_gap(value.strip()):
            return gap(condition, "it depends on a condition that cannot be decided")
        return self.expand(then) if value else otherwise and self.expand(otherwise)

    def _or(self, *options: Text) -> Text | None:
        for index, option in enumerate(options):
            value = self.expand(option.strip())
            name = value.gap.variable if is_gap(value) and value.gap and value.gap.is_input else ""
            if name and options[index + 1 :] and not self._is_given(name):
                fallback = self._or(*options[index + 1 :])
                return fallback.as_fallback(f"${name}") if fallback else value
            if value:
                return value
        return None

    def _and(self, *conditions: Text) -> Text | None:
        value = None
        for condition in conditions:
            value = self.expand(condition.strip())
            if not value or is_gap(value):
                break
        return value

    def _foreach(self, name: Text, items: Text, body: Text) -> Text:
        variable, results = self.expand(name).value.strip(), []
        for item in words(self.expand(items)):
            with self.bound({variable: item}):
                results.append(self.expand(body))
            self.budget.spend(characters=len(results[-1]))
        return spaced(results, body)

    def _call(self, *written: Text) -> Text:
        name, *given = map(self.expand, written)
        definition = self.definitions.current(name.value.strip())
        if definition is None:
            return unset(written[0], name.value.strip())
        padded = [name, *given, *[name[:0]] * (9 - len(given))]
        with self.bound({str(number): value for number, value in enumerate(padded)}):
            return self.expand(definition.text)

    def _origin(self, name: Text) -> Text:
        definition = self.definitions.current(self.expand(name).value)
        origin = definition.rank.name.lower().replace("_", " ") if definition else "undefined"
        return name.standing_for(origin)

    def _value(self, name: Text) -> Text:
        definition = self.definitions.current(self.expand(name).value)
        if definition is None:
            return unset(name, name.value)
        return self.expand(definition.text) if definition.is_simple else definition.text

    def shell(self, script: Text) -> Text:
        output = without(self.host.output_of(self.expand(script)), r"(?<!\n)\n+\Z")
        return output.replace(r"\r?\n", lambda end: output.group(end).standing_for(" "))

    def _wildcard(self, patterns: Text) -> Text:
        """A file that is not in the project may be there when Make runs."""
        reason = "it depends on files that are not in the project"
        found = (self.host.matching(w) or [gap(w, reason)] for w in words(self.expand(patterns)))
        return spaced((path for paths in found for path in paths), patterns)

    def _abspath(self, paths: Text) -> Text:
        value = self.expand(paths)
        return _unknown(value) or spaced(
            (absolute(self.host.folder, w) for w in words(value)), paths
        )


def _unknown(*values: Text) -> Text | None:
    """A gap with the reason of their first."""
    holes = (value.find(f"{HOLE}+") for value in values)
    hole = next(filter(None, holes), None)
    return hole and (gap(hole, hole.gap.reason, hole.gap.variable) if hole.gap else hole)


# Each with the most arguments that it takes. They get them as written.
_SPECIAL: dict[str, tuple[int | None, Callable[..., Text | None]]] = {
    "if": (3, Expander._if),
    "or": (None, Expander._or),
    "and": (None, Expander._and),
    "foreach": (3, Expander._foreach),
    "call": (None, Expander._call),
    "origin": (1, Expander._origin),
    "value": (1, Expander._value),
    "shell": (1, Expander.shell),
    "wildcard": (1, Expander._wildcard),
    "eval": (1, lambda make, text: make.read(make.expand(text))),
    **dict.fromkeys(("abspath", "realpath"), (1, Expander._abspath)),
    **dict.fromkeys(("info", "warning", "error"), (1, lambda make, text: None)),
}
