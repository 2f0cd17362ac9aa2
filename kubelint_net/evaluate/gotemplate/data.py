"""Values as Go sees and prints them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from kubelint_net.evaluate.budget import Budget
from kubelint_net.evaluate.values import Value, is_gap
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

# What YAML takes for something else than a text, or cannot hold without quotes.
_NEEDS_QUOTES = Pattern(
    r"""(?i)^(?:|~|null|true|false|yes|no|on|off|y|n|-|[-+]?\d[\d_]*(?:\.\d*)?(?:e\d+)?)$"""
    r"""|^[\s!&*\[\]{}|>%@`"'#,?:]|^- |: |:$| #|\s$|\n"""
)


class OpenMapping(dict[str, Value]):
    """One that may have more keys than are known, such as Helm's `.Capabilities`."""


def truth(value: Value) -> bool | None:
    """None if it is not known."""
    return None if is_gap(value) else isinstance(value, OpenMapping) or bool(value)


def joined(pieces: Iterable[Text], separator: str | Text, at: Text) -> Text:
    between = at.standing_for(separator) if isinstance(separator, str) else separator
    return Text.join([text for piece in pieces for text in (between, piece)][1:] or [at[:0]])


def _wrapped(opening: str, text: Text, closing: str, at: Text) -> Text:
    return Text.join((at.standing_for(opening), text, at.standing_for(closing)))


def printed(value: Value, at: Text) -> Text:
    """Helm and Task both print nothing for nil."""
    if isinstance(value, Text):
        return value
    if isinstance(value, list):
        return _wrapped("[", joined((printed(each, at) for each in value), " ", at), "]", at)
    if isinstance(value, dict):
        pairs = (_wrapped(f"{key}:", printed(value[key], at), "", at) for key in sorted(value))
        return _wrapped("map[", joined(pairs, " ", at), "]", at)
    return at.standing_for("" if value is None else str(value).lower())


def in_quotes(text: Text, at: Text) -> Text:
    def escaped(sign: re.Match[str]) -> Text:
        return text.group(sign).standing_for(json.dumps(sign[0])[1:-1])

    return _wrapped('"', text.replace(r'["\\\x00-\x1f]', escaped), '"', at)


def as_json(value: Value, at: Text) -> Text:
    if isinstance(value, list):
        return _wrapped("[", joined((as_json(each, at) for each in value), ",", at), "]", at)
    if isinstance(value, dict):
        pairs = (
            _wrapped(f"{json.dumps(k)}:", as_json(value[k], at), "", at) for k in sorted(value)
        )
        return _wrapped("{", joined(pairs, ",", at), "}", at)
    return in_quotes(value, at) if isinstance(value, Text) else at.standing_for(json.dumps(value))


def as_yaml(value: Value, at: Text) -> Text:
    """In Helm's style: sorted keys, and a list at the depth of its key."""
    if isinstance(value, list) and value:
        items = (indented(as_yaml(each, at), 2, at)[2:] for each in value)
        return joined((_wrapped("- ", item, "", at) for item in items), "\n", at)
    if isinstance(value, dict) and value:
        return joined((_entry(key, value[key], at) for key in sorted(value)), "\n", at)
    is_plain = isinstance(value, Text) and not _NEEDS_QUOTES.search(value.value)
    return printed(value, at) if is_plain else as_json(value, at)


def _entry(key: str, value: Value, at: Text) -> Text:
    name, text = as_yaml(at.standing_for(key), at).value, as_yaml(value, at)
    if value and isinstance(value, list | dict):
        return _wrapped(f"{name}:\n", indented(text, 2 * isinstance(value, dict), at), "", at)
    return _wrapped(f"{name}: ", text, "", at)


def indented(text: Text, width: int, at: Text) -> Text:
    margin = at.standing_for(" " * min(width, 200))
    return joined((Text.join((margin, line)) for line in text.split("\n")), "\n", at)


def weigh(value: Value, budget: Budget) -> None:
    """Before all of a value is gone through: lists that share their items may be vast."""
    pending = [value]
    while pending:
        each = pending.pop()
        budget.spend(characters=len(each) if isinstance(each, Text | list | dict) else 0)
        pending += (
            each.values() if isinstance(each, dict) else each if isinstance(each, list) else ()
        )
