"""Search a text for many strings."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from ahocorasick import Automaton

from kubelint_net.model.sorting import grouped


def found_in(text: str, markers: frozenset[str]) -> frozenset[str]:
    """Those that it `holds`. One pass finds the longest word of each, and few need more."""
    seen = {alike for _, alike in _automaton(markers).iter(distinct_words(text))} if markers else ()
    return frozenset([each for alike in seen for each in alike if holds(text, each)])


@lru_cache(maxsize=1)
def distinct_words(text: str) -> str:
    """A text repeats its words, so this is shorter to search. Its searches come in a row."""
    return " ".join(set(text.split()))


@cache
def _automaton(markers: frozenset[str]) -> Automaton:
    automaton = Automaton()
    for word, alike in grouped(markers, lambda m: max(m.split(), key=len).rstrip(":")).items():
        automaton.add_word(word, tuple(alike))
    automaton.make_automaton()
    return automaton


def holds(text: str, marker: str) -> bool:
    """A marker that is a `key:` or a `key: value` is found however YAML or JSON spell it.

    Its value may be the start of a longer one, unless a line feed ends it.
    """
    return marker in text or bool((pattern := _spellings(marker)) and pattern.search(text))


@cache
def _spellings(marker: str) -> re.Pattern[str] | None:
    entry = re.fullmatch(r"([\w-]+):(?: (.*))?(\n?)", marker)
    if entry is None:
        return None
    value = rf"""\s*+(?:[!&]\S++\s++)*+["']?{re.escape(entry[2])}""" if entry[2] else ""
    value += r"\b" * len(entry[3])
    return re.compile(rf"""{entry[1]}["']?[ \t]*+:(?=[\s"'{{\[]|(?<=["']:)){value}""")
