"""Keep secrets out of what is printed. Masking keeps the length, so that columns still hold."""

from __future__ import annotations

import re
from collections.abc import Iterable

_NAME = (
    r"(?:pass(?:word|wd|phrase)?|pwd|(?<![a-z])pw|secret|token|psk|credentials?|auth|basic"
    r"|(?:private|access|api|certificate|secret|encryption|client|ssh|auth)[-_]?key(?:[-_]?data)?)"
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


def mask_line(line: str) -> str:
    """A line as it may be shown. What lies past the searched length is cut off."""
    line = line[:_LONGEST_LINE]
    characters = list(line)
    for start, end in _secret_spans(line):
        characters[start:end] = "*" * (end - start)
    return "".join(characters)


def mask_message(message: str, lines: Iterable[str]) -> str:
    """Mask what a message quotes of the secrets on its lines."""
    hidden = [line[a:b] for line in lines for a, b in _secret_spans(line[:_LONGEST_LINE])]

    def mask(quotation: re.Match[str]) -> str:
        value = mask_line(quotation[1])
        for secret in hidden:
            is_piece = len(value) > 2 and value.rstrip("…") in secret
            value = (
                "***" if is_piece else value.replace(secret, "***") if len(secret) > 2 else value
            )
        return f"`{value}`"

    return re.sub(r"`([^`]*)`", mask, message) if hidden or "@" in message else message
