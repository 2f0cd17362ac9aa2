"""A policy's `when`, `for-each`, `require`, `message` and `help`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from kubelint_net.model.errors import UsageError
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import Label, Violation
from kubelint_net.policy.team.expressions import Expression, ExpressionError
from kubelint_net.policy.team.fields import STRING
from kubelint_net.policy.team.view import Undecided, View, is_withheld
from kubelint_net.policy.validation import refusal
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_HOLE = Pattern(rf"\{{\{{|\}}\}}|\{{((?:{STRING}|[^{{}}\"'])+)\}}|\{{")


class CelRule:
    def __init__(self, root: Node) -> None:
        when, items, require = (root[key].text for key in ("when", "for-each", "require"))
        assert require is not None
        self._items = Expression(items, list) if items else None
        # With `for-each`, a `when` that uses `item` is asked of each one.
        self._when = Expression(when, bool, self._items) if when else None
        self._require = Expression(require, bool, self._items)
        self._message = _Template(root["message"].text or root["summary"].text, self._items)
        self._help = _Template(root["help"].text, self._items)
        self._deciding = _words(self._when, self._require)
        self._words = _words(
            self._when,
            self._require,
            self._items,
            *self._message.holes.values(),
            *self._help.holes.values(),
        )

    def judge(self, view: View) -> Iterator[Violation | Undecided]:
        try:
            yield from self._judge(view)
        except ExpressionError as error:
            reason = f"this cannot be worked out for cluster {view.name}: {error}"
            raise UsageError(reason, error.place.at) from None

    def _judge(self, view: View) -> Iterator[Violation | Undecided]:
        words = self._deciding | _words(self._items)
        # Only what decides may ask for unknown values.
        variables = view.variables(words | self._words - {"null", ""})
        doubted = view.doubts(words)
        try:
            is_general = self._when and "item" not in self._when.tokens
            if self._when and is_general and not self._when.value(variables):
                return
            items = self._items.value(variables) if self._items else [None]
        except ExpressionError as error:
            if not (doubted or is_withheld(str(error))):
                raise
            yield Undecided(view.definition.at)
            return
        if self._items and not items and view.is_silent_on(self._items.words):
            yield Undecided(view.definition.at)
        doubted = view.doubts(self._deciding)
        for item in items:
            label = view.label_of(item, self._require.words)
            try:
                if self._holds(variables | {"item": item}):
                    continue
            except ExpressionError as error:
                if not (doubted or is_withheld(str(error))):
                    raise
                yield Undecided(label.at)
            else:
                yield Undecided(label.at) if doubted else self._violation(label, variables, item)

    def _holds(self, variables: dict[str, Any]) -> bool:
        when = self._when
        is_exempt = when and "item" in when.tokens and not when.value(variables)
        return bool(is_exempt or self._require.value(variables))

    def _violation(self, label: Label, variables: dict[str, Any], item: object) -> Violation:
        variables = variables | {"item": item}
        return Violation(self._message.fill(variables), (label,), self._help.fill(variables))


def _words(*expressions: Expression | None) -> frozenset[str]:
    return frozenset(word for each in expressions if each for word in each.words)


class _Template:
    """Text in which `{expression}` is filled in, and `{{` and `}}` are braces."""

    def __init__(self, text: Text | None, items: Expression | None) -> None:
        self._text = text.value if text else ""
        self.holes: dict[str, Expression] = {}
        if text is None:
            return
        for match in _HOLE.finditer(text.value):
            if match[0] == "{":
                raise refusal(text.group(match), "this `{` is not closed; write `{{` for a brace")
            if match[1]:
                self.holes[match[1]] = Expression(text.group(match, 1), items=items)

    def fill(self, variables: dict[str, Any]) -> str:
        def filled(match: re.Match[str]) -> str:
            try:
                return _shown(self.holes[match[1]].value(variables)) if match[1] else match[0][0]
            except ExpressionError:  # the finding stands, even if a word of it is unknown
                return "?"

        return " ".join(_HOLE.sub(filled, self._text).split())


def _shown(value: object) -> str:
    match value:
        case list():
            return ", ".join(map(_shown, value))
        case bytes() | bytearray():
            return value.decode(errors="replace")
        case bool() | None:
            return "null" if value is None else str(value).lower()
        case _:
            return str(value)
