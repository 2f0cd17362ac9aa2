"""The edits that `--fix` would make. It has no context lines, which might hold secrets."""

from __future__ import annotations

from difflib import unified_diff

from kubelint_net.policy.secrets import mask_line
from kubelint_net.report.style import Style

_ROLES = {"-": "error", "+": "good", "@": "frame"}


def render(path: str, before: str, after: str, style: Style) -> str:
    lines = list(unified_diff(before.split("\n"), after.split("\n"), n=0, lineterm=""))[2:]
    shown = [style(f"--- {path}", "strong"), style(f"+++ {path}", "strong")]
    changes_line_ends = before.count("\r") != after.count("\r")
    for line in lines:
        text = mask_line(line[1:]).replace("\r", "␍" if changes_line_ends else "")
        shown.append(style(line[0] + text, _ROLES[line[0]]))
    return "\n".join(shown) + "\n"
