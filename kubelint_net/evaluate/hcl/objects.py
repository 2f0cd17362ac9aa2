"""HCL's values, which are the shared ones, and the conversions between them."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from kubelint_net.evaluate.structures import Key
from kubelint_net.evaluate.values import Value, as_text, is_gap
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import HOLE, Text

_NUMBER = Pattern(r"-?[0-9]{1,40}(\.[0-9]{1,40})?")


class HclError(Exception):
    """Terraform would stop here, unless `try` or `can` is around it."""


class UnknownError(Exception):
    """The expression comes to this gap, because one of its operands does."""

    def __init__(self, cause: Text) -> None:
        self.gap = cause.find(f"{HOLE}+") or cause


class Lazy(Text):
    """An object whose members are worked out when they are asked for. As a whole it is a gap."""

    def __init__(self, whole: Text, member: Callable[[Text], Value]) -> None:
        super().__init__(whole.value, whole._runs)
        self.member = member


class Set(list[Value]):
    """Its items are their own keys."""


def unknown_keys(mapping: dict[str, Value]) -> list[Text]:
    """With any, the mapping may have entries other than those that it shows."""
    return [key.text for key in mapping if HOLE in key and isinstance(key, Key)]


def key_text(key: str, place: Text) -> Text:
    return key.text if isinstance(key, Key) else place.standing_for(key)


def text_of(value: Value, place: Text) -> Text:
    if value is None or isinstance(value, list | dict):
        raise HclError("a string is required")
    return as_text(value, place)


def string(value: Value) -> str:
    if isinstance(value, Text):
        if value.has_hole:
            raise UnknownError(value)
        return value.value
    if isinstance(value, int):
        return str(value).lower()
    raise HclError("a string is required")


def number(value: Value) -> int | float:
    found = _NUMBER.fullmatch(string(value))
    if not found:
        raise HclError("a number is required")
    return float(found[0]) if found[1] else int(found[0])


def whole(value: Value) -> int:
    return int(number(value))


def from_number(value: float, place: Text) -> Value:
    """A fraction is kept as its text."""
    return int(value) if value == int(value) else place.standing_for(str(value))


def truth(value: Value) -> bool:
    if (word := string(value)) not in ("true", "false", "1", "0"):
        raise HclError("a bool is required")
    return word in ("true", "1")


def listed(value: Value) -> list[Value]:
    if isinstance(value, list):
        return value
    raise _misfit(value, "a list")


def mapped(value: Value) -> dict[str, Value]:
    if isinstance(value, dict):
        return value
    raise _misfit(value, "a map")


def _misfit(value: Value, wanted: str) -> Exception:
    if isinstance(value, Text) and value.has_hole:
        return UnknownError(value)
    return HclError(f"{wanted} is required")


def pairs(value: Value, place: Text) -> Iterator[tuple[Value, Value]]:
    """What a loop goes over: a map is in the order of its keys."""
    if not isinstance(value, dict):
        items = listed(value)
        return zip(items if isinstance(items, Set) else range(len(items)), items, strict=True)
    return ((key_text(key, place), value[key]) for key in sorted(value))


def member(value: Value, key: Value, place: Text) -> Value:
    """What lies below an unknown value is that same gap."""
    if isinstance(value, Lazy):
        return value.member(place.standing_for(string(key)))
    if is_gap(value):
        return value
    if isinstance(value, list):
        if not 0 <= (index := whole(key)) < len(value):
            raise HclError("an index is out of range")
        return value[index]
    entries = mapped(value)
    if (name := string(key)) in entries:
        return entries[name]
    if unknown := unknown_keys(entries):
        raise UnknownError(unknown[0])
    raise HclError("a map lacks the key that is asked for")


def either(one: Value, other: Value, doubt: Text) -> Value:
    """What two values have in common. `doubt` is the gap that would decide between them."""
    if isinstance(one, dict) and isinstance(other, dict):
        both = {
            key: either(one[key], other[key], doubt) if key in one and key in other else doubt
            for key in one | other
        }
        return both if one.keys() == other.keys() else both | {Key.of(doubt): doubt}
    if isinstance(one, Text) and isinstance(other, Text):
        return one if one.value == other.value and not one.has_hole else doubt
    return one if isinstance(one, int | None) and one == other else doubt


def failed(place: Text, error: Exception) -> Text:
    return gap(place, f"it cannot be worked out: {error}")
