"""Helpers for laying out the sides of a conflict."""

from __future__ import annotations

from collections.abc import Iterable

from kubelint_net.model.facts.ranges import Range
from kubelint_net.model.sorting import grouped
from kubelint_net.model.violation import Label


def sides(*labels: Label) -> tuple[Label, ...]:
    """Each place once, in the order given, but with stated values before defaults."""
    unique: dict[object, Label] = {}
    for label in labels:
        unique.setdefault(label.at, label)
    return tuple(sorted(unique.values(), key=lambda label: bool(label.at.default)))


def same_ranges(ranges: Iterable[Range]) -> list[list[Range]]:
    """One range that several files repeat is one thing to mend."""
    return list(grouped(ranges, lambda each: (each.role, each.network)).values())


def range_labels(ranges: Iterable[Range]) -> list[Label]:
    return [each.label(each.title) for each in ranges]


def named(one: Range) -> str:
    """A range in a sentence, saying so if it is a default."""
    return f"{one.at.default}'s default {one.title}" if one.at.default else one.title


def listed(names: Iterable[object], most: int = 3) -> str:
    words = list(dict.fromkeys(map(str, names)))
    if len(words) > most:
        return f"{', '.join(words[:most])} and {len(words) - most} more"
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))
