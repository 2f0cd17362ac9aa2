"""Characters that web pages, word processors and input methods put in place of ASCII."""

from __future__ import annotations

import re

from kubelint_net.model.violation import Label, Problem, Violation
from kubelint_net.syntax.text import Text

_KINDS = {
    "a curly quote": {"“": '"', "”": '"', "„": '"', "″": '"', "‘": "'", "’": "'", "′": "'"},
    "a long dash": {"–": "-", "—": "-", "‑": "-", "‐": "-", "−": "-"},
    "full-width punctuation": dict(zip("，：；＝／．。－＂＇", ",:;=/..-\"'", strict=True)),
    "a no-break or wide space": {"\u00a0": " ", "\u202f": " ", "\u3000": " "},
    "an invisible character": {"\u200b": "", "\ufeff": ""},
}
_LOOK_ALIKES = {
    character: (kind, plain) for kind, table in _KINDS.items() for character, plain in table.items()
}


def find_typography(text: Text) -> Problem | None:
    """One problem for all the look-alikes in a value."""
    if text.value.isascii():
        return None
    found = list(text.find_all(f"[{''.join(_LOOK_ALIKES)}]"))
    if not found:
        return None
    kind, _ = _LOOK_ALIKES[found[0].value]
    swaps = {character.value: _swap(character, text) for character in reversed(found)}
    violation = Violation(
        f"{kind} stands where ASCII was meant, and is read as an ordinary letter",
        tuple(Label(character.at, f"U+{ord(character.value):04X}") for character in found[:4]),
        ", and ".join(reversed(swaps.values())),
    )
    return Problem("typographic-quote", violation)


def _swap(character: Text, text: Text) -> str:
    _, plain = _LOOK_ALIKES[character.value]
    if not plain.strip():
        return f"replace U+{ord(character.value):04X} with {'a space' if plain else 'nothing'}"
    if plain == "-" and re.search(rf"(?<![\w-]){character}[a-z]", text.value):
        plain = "--"
    return f"replace {character} with {plain}"
