"""Search many texts for many strings."""

from __future__ import annotations

from collections.abc import Iterable

from kubelint_net.model.sorting import grouped

_MOST_CHARACTERS_KEPT = 2_000_000


class MarkerSearch:
    """A project's files repeat each other's words, so each distinct word is searched only once."""

    def __init__(self, markers: Iterable[str]) -> None:
        # A marker with a blank in it is looked for where its longest word is found.
        self._by_word = grouped(markers, lambda marker: max(marker.split(), key=len))
        self._learnt: tuple[set[str], dict[str, list[str]]] = set(), {}
        self._characters = 0

    def found_in(self, text: str) -> set[str]:
        if self._characters > _MOST_CHARACTERS_KEPT:
            self._learnt, self._characters = (set(), {}), 0
        seen, marked = self._learnt
        words = set(text.split()) if self._by_word else set()
        if new := words - seen:
            joined = " ".join(new)
            for piece in filter(joined.__contains__, self._by_word):
                for word in [word for word in new if piece in word]:
                    marked.setdefault(word, []).extend(self._by_word[piece])
            seen |= new
            self._characters += len(joined)
        likely = {marker for word in marked.keys() & words for marker in marked[word]}
        return set(filter(text.__contains__, likely))
