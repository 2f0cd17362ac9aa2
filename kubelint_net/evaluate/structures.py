"""YAML and JSON as data to change and write again. Keys and values keep their places."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Self, TypeAlias

from kubelint_net.evaluate.budget import Budget
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.record import Record
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.tree import Mapping, Node, Scalar, Sequence

JSON_LITERAL = Pattern(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_YAML_LITERAL = Pattern(r"(?i)true|false|yes|no|on|off|null|~|[-+]?[0-9]+(?:\.[0-9]*)?|0x\w+")
_PLAIN = Pattern(rf"(?:[\w/$.{HOLE}]|-\S)(?:[^\s:]|:(?=\S)| (?=[^\s#]))*+")


class Bare(Record):
    """A number or a switch, as it is written."""

    text: Text


class Key(str):
    text: Text

    @classmethod
    def of(cls, text: Text) -> Self:
        key = cls(text.value)
        key.text = text
        return key


Data: TypeAlias = "Text | Bare | list[Data] | dict[Key, Data] | None"
Steps = tuple[Key | int, ...]


class PathError(Exception):
    """A step does not fit the value that it is taken in."""


def loaded(node: Node, budget: Budget) -> Data:
    budget.spend(characters=20)
    if isinstance(node, Mapping):
        budget.spend(len(node.entries) // 2)
        return {Key.of(k.text or k.span): loaded(value, budget) for k, value in node.items()}
    if isinstance(node, Sequence):
        budget.spend(len(node.children) // 2)
        return [loaded(item, budget) for item in node]
    if not isinstance(node, Scalar) or (text := node.text) is None:
        return None
    return Bare(text) if not node.style and _YAML_LITERAL.fullmatch(text.value) else text


def first_document(text: Text, budget: Budget) -> Data:
    from kubelint_net.syntax.yaml import yaml_of

    return loaded(yaml_of(text), budget)


def child(data: Data, step: Key | int) -> Data:
    """What lies below an unknown value is unknown."""
    if data is None or (isinstance(data, Text) and data.has_hole):
        return data
    if isinstance(data, dict) and isinstance(step, Key):
        return data.get(step)
    if isinstance(data, list) and isinstance(step, int):
        return data[step] if -len(data) <= step < len(data) else None
    raise PathError


def with_value(data: Data, steps: Steps, value: Data) -> Data:
    """A copy. What is missing on the way is made."""
    if not steps:
        return value
    step = steps[0]
    below = with_value(child(data, step), steps[1:], value)
    if isinstance(step, Key) and isinstance(data, dict | None):
        return {**(data or {}), step: below}
    if isinstance(step, int) and isinstance(data, list | None):
        items = list(data or ())
        if -len(items) <= step <= len(items):
            items[step : step + 1 or None] = [below]
            return items
    raise PathError


def without(data: Data, steps: Steps) -> Data:
    if not steps or not isinstance(data, dict | list):
        return data if steps else None
    step, below = steps[0], child(data, steps[0])
    if steps[1:]:
        return data if below is None else with_value(data, (step,), without(below, steps[1:]))
    if isinstance(data, dict):
        return {key: value for key, value in data.items() if key != step}
    return [item for index, item in enumerate(data) if step not in (index, index - len(data))]


def merged(base: Data, over: Data) -> Data:
    """Mappings merge at every depth, and anything else is replaced."""
    if isinstance(base, dict) and isinstance(over, dict):
        return base | {key: merged(base.get(key), value) for key, value in over.items()}
    return over


def as_json(data: Data, place: Text, budget: Budget, *, is_compact: bool = False) -> Text:
    return _placed(_json(data, "" if is_compact else "\n"), place, budget)


def as_yaml(data: Data, place: Text, budget: Budget) -> Text:
    return _placed(_yaml(data, "\n"), place, budget)


def _placed(pieces: Iterator[Text | str], place: Text, budget: Budget) -> Text:
    """Punctuation stands at the place of what it follows, or else of what comes first."""
    given = []
    for count, piece in enumerate(pieces):
        budget.spend(count % 10 == 0, characters=len(piece))
        given.append(piece)
    place = next((piece[:0] for piece in given if isinstance(piece, Text)), place)
    texts = []
    for piece in given:
        texts.append(place.standing_for(piece) if isinstance(piece, str) else piece)
        place = place if isinstance(piece, str) else piece[len(piece) :]
    return Text.join(texts)


def _quoted(text: Text) -> Text:
    quote = text[:1].standing_for('"')
    inner = text.replace(
        r'["\\\x00-\x1f]', lambda found: text.group(found).standing_for(json.dumps(found[0])[1:-1])
    )
    return Text.join((quote, inner, text[len(text) :].standing_for('"')))


def _json(data: Data, newline: str) -> Iterator[Text | str]:
    if isinstance(data, Bare):
        yield data.text if JSON_LITERAL.fullmatch(data.text.value) else _quoted(data.text)
    elif isinstance(data, Text | None):
        yield "null" if data is None else _quoted(data)
    else:
        inner, brackets = newline and f"{newline}  ", "{}" if isinstance(data, dict) else "[]"
        yield brackets[0]
        for index, item in enumerate(data.items() if isinstance(data, dict) else data):
            yield "," * (index > 0) + inner
            if isinstance(item, tuple):
                yield from (_quoted(item[0].text), ": " if newline else ":")
            yield from _json(item[1] if isinstance(item, tuple) else item, inner)
        yield (newline if data else "") + brackets[1]


def _yaml(data: Data, newline: str) -> Iterator[Text | str]:
    inner = f"{newline}  "
    if isinstance(data, dict) and data:
        for index, (key, value) in enumerate(data.items()):
            yield newline if index else ""
            yield key.text if _PLAIN.fullmatch(key) else _quoted(key.text)
            yield f":{inner}" if isinstance(value, dict | list) and value else ": "
            yield from _yaml(value, inner)
    elif isinstance(data, list) and data:
        for index, value in enumerate(data):
            yield f"{newline}- " if index else "- "
            yield from _yaml(value, inner)
    elif isinstance(data, Text) and re.fullmatch(r"(?s)\S.*\n.*", data.value):
        yield "|" if data.value.endswith("\n") else "|-"
        for line in data.strip("\n").split("\n"):
            yield from (inner, line)
    elif isinstance(data, Text) and _PLAIN.fullmatch(data.value):
        yield _quoted(data) if _YAML_LITERAL.fullmatch(data.value) else data
    else:
        yield from [data.text] if isinstance(data, Bare) else _json(data, "")
