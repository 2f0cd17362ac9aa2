"""Secrets that their name or shape gives away. They are masked even where a finding marks them.

Entries of version 1 baselines were masked by exactly these patterns, so they must not change.
A leak is mended in `vocabulary` or `scanning`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache

_NAME = (
    r"(?:pass(?:word|wd|phrase)?|pwd|(?<![a-z])pw|secret|token|psk|credentials?|auth|basic"
    r"|(?:private|access|api|certificate|secret|encryption|client|ssh|auth|vault|license)"
    r"[-_]?key(?:[-_]?data)?)"
    r"(?:[-_]?(?:id|key|hash|value|plain|text|string|enc|b64|\d+))?"
)
# An unclosed quote runs to the end of the line.
_QUOTED = r"""(?:\\"(?:(?!\\").)*|["“”](?:[^"\\]|\\.)*|['‘’](?:[^']|'')*)"""
_TAIL = r"""(?:[^\s,}\]]|(?<=\\) )*"""
_YAML_VALUE = rf"""({_QUOTED}{_TAIL}|(?:(?!,\s*["']?[\w.-]+["']?\s*:|\s*[}}\]]+\s*,?\s*$).)+)"""
# Blanks that were meant to be quoted are part of the secret, up to the next name or flag.
_ASSIGNED = rf"({_QUOTED}\S*|\S+)"
_LOOSE_ASSIGNED = rf"({_QUOTED}\S*|\S+(?:\s+(?![\w.-]+=|-|#|\\$)\S+)*)"
_PATTERNS = (
    rf"""(?i){_NAME}\\?["']?\s*[:：]\s*(?!//){_YAML_VALUE}""",
    rf"(?i)-{_NAME}={_ASSIGNED}",
    rf"(?i)(?<!-){_NAME}\s*(?:=>|=)\s*{_LOOSE_ASSIGNED}",
    rf"(?i)(?<![\w-])--?[\w-]{{0,60}}?{_NAME}\s+(?!-){_ASSIGNED}",
    rf"(?i)(?:auth_pass|sshpass\s+-p|\bpassword)\s+(?![-:=]){_ASSIGNED}",
    rf"""(?i)name["']?:\s*["']?[\w-]{{0,60}}?{_NAME}["']?,\s*["']?value["']?:\s*{_YAML_VALUE}""",
    r"://[^/\s:@]*:(\S+)@",
    r"""(?i)proxy["']?\s*[=:]\s*["']?[^/\s:@]+:(?!//)(\S+)@""",
    rf"(?:k3s|rke2|K3S|RKE2).{{0,300}}?[\s\"']-t[ =]+{_ASSIGNED}",
    r"""(?:(?<![\w-])-u|--user(?:name)?|stats auth)[ =]["']?[^\s:]+:(\S+)""",
    r"""(?i)\bBearer\s+(\S+)|echo\s+["']?\w+:(\S+)\s*\|\s*(?:sudo\s+)?chpasswd""",
    r"\b([a-z0-9]{6}\.[a-z0-9]{16})\b",  # a bootstrap token
    r"(?<![\w/+])(?=[\w+/]{0,40}[A-Z])(?=[\w+/]{0,40}\d)([A-Za-z0-9+/]{40,}=*)",  # key material
)
LONGEST_LINE = 4000
_PLAIN_DASHES = str.maketrans("–—‑‐−－＝", "------=")


def _secret_spans(line: str) -> Iterable[tuple[int, int]]:
    line = line.translate(_PLAIN_DASHES)
    is_named = re.search(f"(?i){_NAME}", line)  # else five long patterns need no compiling
    for pattern in (each for each in _PATTERNS if is_named or _NAME not in each):
        for match in re.finditer(pattern, line):
            if match.lastindex:
                start, end = match.span(match.lastindex)
                secret = line[start:end]  # its own quotes stay, to keep the line readable
                yield end - len(secret.lstrip("\"'")), start + len(secret.rstrip("\"'"))


@lru_cache(maxsize=64)
def mask_named(line: str, before: str = "") -> str:
    """What lies past the searched length is cut off.

    The line `before` may hold the name of a secret whose value is on this one.
    """
    line, before = line[:LONGEST_LINE], before.rstrip()[-LONGEST_LINE:]
    is_continued = before.endswith("\\") or (before.endswith("=") and "=" not in line.rstrip("="))
    lead = before.removesuffix("\\") if is_continued else ""
    characters = list(lead + line)
    for start, end in _secret_spans(lead + line):
        characters[start:end] = "*" * (end - start)
    return "".join(characters[len(lead) :])
