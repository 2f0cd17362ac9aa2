"""The shell's patterns and brace lists."""

from __future__ import annotations

import fnmatch
import re
from collections.abc import Iterator

from kubelint_net.evaluate.budget import Budget
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_SKIPPED = Pattern(
    r"""\\.|'[^']*'|"(?:[^"\\]|\\.)*"|\$\{[^}]*\}|\$\([^)]*\)|`[^`]*`"""
    r"|\{(?:(-?\d{1,9})\.\.(-?\d{1,9})|([^{}\s,]*(?:,[^{}\s,]*)+))\}"
)


def matches(pattern: str, text: str) -> bool:
    return fnmatch.fnmatchcase(text, pattern.replace("[^", "[!"))


def literal(text: str) -> str:
    """As a pattern that matches only itself."""
    return re.sub(r"[*?[]", r"[\g<0>]", text)


def is_pattern(text: str) -> bool:
    return bool(re.search(r"[*?]|\[.+\]", re.sub(r"\[[*?[]\]", "", text)))


def brace_lists(word: Text, budget: Budget) -> Iterator[Text]:
    """`a{1..2}` and `a{b,c}` are two words each."""
    pending = [word]
    while pending:
        word = pending.pop()
        found = (each for each in _SKIPPED.finditer(word.value) if each.lastindex)
        braces = next(found, None)
        if not braces:
            yield word
            continue
        if braces[3] is None:
            first, last, place = int(braces[1]), int(braces[2]), word.group(braces)
            budget.spend(abs(last - first))
            width = len(braces[1]) if re.match(r"0\d", braces[1]) else 0
            step = 1 if first <= last else -1
            numbers = range(first, last + step, step)
            items = [place.standing_for(str(number).zfill(width)) for number in numbers]
        else:
            items = word.group(braces, 3).split(",")
        budget.spend(len(items), characters=len(items) * len(word))
        head, tail = word[: braces.start()], word[braces.end() :]
        pending += (Text.join((head, item, tail)) for item in reversed(items))
