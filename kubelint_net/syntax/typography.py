"""Characters that web pages, word processors and input methods put in place of ASCII."""

from __future__ import annotations

import re
from itertools import islice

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
_MOST_FIXED = 1000


def find_typography(text: Text) -> Problem | None:
    """One problem for all the look-alikes in a value."""
    if text.value.isascii():
        return None
    matches = list(islice(re.finditer(f"[{''.join(_LOOK_ALIKES)}]", text.value), _MOST_FIXED + 1))
    found = [text.group(match) for match in matches[:4]]
    if not found:
        return None
    kind, _ = _LOOK_ALIKES[found[0].value]
    swaps = {(match[0], _plain(match)): _swap(match) for match in reversed(matches)}
    violation = Violation(
        f"{kind} stands where ASCII was meant, and is read as an ordinary letter",
        tuple(Label(character.at, f"U+{ord(character.value):04X}") for character in found),
        ", and ".join(reversed(swaps.values())),
    )
    fixed = matches if len(matches) <= _MOST_FIXED else []
    edits = (text.group(match).edit(_plain(match)) for match in fixed)
    return Problem("typographic-quote", violation).fixed_by(*edits)


def _plain(match: re.Match[str]) -> str:
    """One long dash before a flag's name was two hyphens."""
    _, plain = _LOOK_ALIKES[match[0]]
    starts_flag = re.compile(r"(?<![\w–—‑‐−－-]).[a-z][\w=-]").match(match.string, match.start())
    return "--" if plain == "-" and starts_flag else plain


def _swap(match: re.Match[str]) -> str:
    plain = _plain(match)
    if not plain.strip():
        return f"replace U+{ord(match[0]):04X} with {'a space' if plain else 'nothing'}"
    return f"replace {match[0]} with {plain}"
