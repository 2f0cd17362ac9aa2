"""The edits that `--fix` would make. It has no context lines, which might hold secrets."""

from __future__ import annotations

from difflib import unified_diff

from kubelint_net.report.style import Style, counted
from kubelint_net.results.secrets import mask_line

_ROLES = {"-": "error", "+": "good", "@": "frame"}


def render(path: str, before: str, after: str, style: Style) -> str:
    """Line ends are only counted: to list their lines would be to print the whole file."""
    old, new = (text.replace("\r\n", "\n").split("\n") for text in (before, after))
    shown = [style(f"--- {path}", "strong"), style(f"+++ {path}", "strong")]
    for line in list(unified_diff(old, new, n=0, lineterm=""))[2:]:
        shown.append(style(line[0] + mask_line(line[1:]), _ROLES[line[0]]))
    if dropped := before.count("\r") - after.count("\r"):
        shown.append(style(f"\\ {counted(dropped, 'carriage return')} removed", "frame"))
    return "\n".join(shown) + "\n"
