"""The functions that tags, ranges and user data pass through. Any other is unknown."""

from __future__ import annotations

import re
from collections.abc import Callable
from ipaddress import ip_network
from itertools import islice

from kubelint_net.readers.clouds.terraform.values import (
    LONGEST_TEXT,
    UNKNOWN,
    Map,
    Value,
    as_list,
    literal,
)
from kubelint_net.syntax.text import HOLE, Text

_MOST_ITEMS = 1000


def _merge(at: Text, *maps: Value) -> Map:
    """A later map that is unknown may set any key again."""
    known = [each if isinstance(each, Map) else Map({}, True) for each in maps if each is not None]
    last_open = max((index for index, each in enumerate(known) if each.is_open), default=-1)
    entries = {
        name: (key, UNKNOWN if index < last_open else value)
        for index, each in enumerate(known)
        for name, (key, value) in each.entries.items()
    }
    return Map(entries, last_open >= 0)


def _map(at: Text, *pairs: Value) -> Map:
    hole = at.as_hole()
    keys = [key if isinstance(key, Text) else hole for key in pairs[::2]]
    return Map({key.value: (key, value) for key, value in zip(keys, pairs[1::2], strict=False)})


def _format(at: Text, pattern: Value, *arguments: Value) -> Value:
    rest = iter(arguments)

    def fill(verb: re.Match[str]) -> Text:
        argument = next(rest, None)
        return (
            argument
            if isinstance(argument, Text) and verb[0] in ("%s", "%v", "%d")
            else at.standing_for(HOLE * len(verb[0]))
        )

    return pattern.replace(r"%[^a-z]{0,20}[a-z]", fill) if isinstance(pattern, Text) else UNKNOWN


def _join(at: Text, separator: Value, items: Value) -> Value:
    if not (isinstance(separator, Text) and isinstance(items, list) and items):
        return UNKNOWN
    hole = at.as_hole()
    texts = [item if isinstance(item, Text) else hole for item in items]
    if sum(len(separator) + len(text) for text in texts) > LONGEST_TEXT:
        return UNKNOWN
    return Text.join([piece for text in texts for piece in (separator, text)][1:])


def _concat(at: Text, *lists: Value) -> list[Value]:
    """An unknown list stays as one unknown item."""
    items = list(islice((item for each in lists for item in as_list(each)), _MOST_ITEMS + 1))
    return items if len(items) <= _MOST_ITEMS else [UNKNOWN]


def _lookup(at: Text, table: Value, key: Value, fallback: Value = UNKNOWN) -> Value:
    if not (isinstance(table, Map) and literal(key)):
        return UNKNOWN
    return table.get(key.value) if key.value in table.entries or table.is_open else fallback


def _cidrsubnet(at: Text, block: Value, bits: Value, index: Value) -> Value:
    network = ip_network(literal(block), strict=False)
    length = network.prefixlen + int(literal(bits))
    if not network.prefixlen <= length <= network.max_prefixlen:
        return UNKNOWN
    return at.standing_for(
        f"{network[int(literal(index)) << (network.max_prefixlen - length)]}/{length}"
    )


def _coalesce(at: Text, *values: Value) -> Value:
    return next((v for v in values if v is not None and not (isinstance(v, Text) and not v)), None)


def _flatten(at: Text, lists: Value) -> Value:
    return _concat(at, *as_list(lists))


def _list(_at: Text, *items: Value) -> Value:
    return list(items)


def _unchanged(_at: Text, value: Value) -> Value:
    return value


_UNCHANGED = "base64encode tomap tolist toset tostring compact distinct trimspace chomp sensitive"
# Each takes the place of the call first.
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "merge": _merge,
    "map": _map,
    "format": _format,
    "join": _join,
    "concat": _concat,
    "flatten": _flatten,
    "list": _list,
    "lookup": _lookup,
    "coalesce": _coalesce,
    "cidrsubnet": _cidrsubnet,
    **dict.fromkeys(_UNCHANGED.split(), _unchanged),
}
