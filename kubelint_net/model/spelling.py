"""Guess what a misspelt name was meant to be."""

from __future__ import annotations

from collections.abc import Iterable

LOOSELY = 0.65  # for a suggestion, which may be wrong at no cost


def closest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    if not (by_folded := {name.lower(): name for name in known}):
        return None
    from difflib import get_close_matches

    matches = get_close_matches(word.lower(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A clause to end a message with, or nothing."""
    likely = closest(word, known, LOOSELY)
    return f"; did you mean `{likely}`?" if likely else ""
