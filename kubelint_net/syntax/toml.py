"""TOML, whose strings keep their places."""

from __future__ import annotations

import re
import tomllib
from typing import Any

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_STRING_OR_COMMENT = Pattern(
    r'''#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\\n])*+"|''' r"""'{3}.*?'{3,5}|'[^'\n]*+'""",
    re.DOTALL,
)
_NUMBERED = "\ue001"


def parse_toml(text: Text) -> dict[str, Any]:
    """Raises ValueError. Python's parser gets each string's number, by which it is found again."""
    strings: list[Text] = []

    def numbered(found: re.Match[str]) -> str:
        if found[0][0] == "#":
            return ""
        value, written = tomllib.loads(f"s = {found[0]}")["s"], text.group(found)[1:-1]
        strings.append(written if written.value == value else written.standing_for(value))
        return f'"{_NUMBERED}{len(strings) - 1}"'

    def restored(value: Any) -> Any:
        if isinstance(value, dict):
            return {str(restored(key)): restored(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(restored, value))
        if isinstance(value, str):
            return strings[int(value[1:])] if value.startswith(_NUMBERED) else value
        return value if isinstance(value, int) else text[:0].standing_for(str(value))

    table: dict[str, Any] = restored(tomllib.loads(_STRING_OR_COMMENT.sub(numbered, text.value)))
    return table
