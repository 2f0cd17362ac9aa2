"""Keep secrets out of what is printed. Masking keeps the length, so that columns still hold."""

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
_LONGEST_LINE = 4000
_PLAIN_DASHES = str.maketrans("–—‑‐−－＝", "------=")


def _secret_spans(line: str) -> Iterable[tuple[int, int]]:
    line = line.translate(_PLAIN_DASHES)
    for pattern in _PATTERNS:
        for match in re.finditer(pattern, line):
            if match.lastindex:
                start, end = match.span(match.lastindex)
                secret = line[start:end]  # its own quotes stay, to keep the line readable
                yield end - len(secret.lstrip("\"'")), start + len(secret.rstrip("\"'"))


@lru_cache(maxsize=64)
def mask_line(line: str, before: str = "") -> str:
    """A line as it may be shown. What lies past the searched length is cut off.

    The line `before` may hold the name of a secret whose value is on this one.
    """
    line, before = line[:_LONGEST_LINE], before.rstrip()[-_LONGEST_LINE:]
    is_continued = before.endswith("\\") or (before.endswith("=") and "=" not in line.rstrip("="))
    lead = before.removesuffix("\\") if is_continued else ""
    characters = list(lead + line)
    for start, end in _secret_spans(lead + line):
        characters[start:end] = "*" * (end - start)
    return "".join(characters[len(lead) :])


def mask_message(message: str, lines: Iterable[tuple[str, str]]) -> str:
    """Mask what a message quotes of the secrets on its lines, each given as written and masked."""
    hidden = [
        line[stars.start() : stars.end()]
        for line, masked in lines
        for stars in re.finditer(r"\*+", masked)
        if line[stars.start() : stars.end()] != stars[0]
    ]

    def mask(quotation: re.Match[str]) -> str:
        value = mask_line(quotation[1])
        for secret in hidden:
            value = _without(secret, value)
        return f"`{value}`"

    return re.sub(r"`([^`]*)`", mask, message) if hidden or "@" in message else message


def _without(secret: str, value: str) -> str:
    whole = value.removesuffix("…")
    if len(value) > 2 and whole.replace("_", "-") in secret.replace("_", "-"):
        return "***"
    if whole != value:  # it may have been cut off in the middle of the secret
        cut = next((i for i in range(len(whole)) if secret.startswith(whole[i:])), None)
        value = value if cut is None else f"{whole[:cut]}***…"
    return value.replace(secret, "***") if len(secret) > 2 else value
