"""A message shows no more of a value than the quoted line does."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kubelint_net.masking.lines import mask_value
from kubelint_net.model.pattern import Pattern

# Our own quotations, and those in a parser's message.
_QUOTATION = Pattern(r"`([^`]*)`|(?<!\w)'([^'`]{2,})'(?!\w)")


def hidden_words(lines: Iterable[tuple[str, str]]) -> list[str]:
    """What masking took from lines, each given as written and masked. The longest come first."""
    runs = {
        line[stars.start() : stars.end()]
        for line, masked in lines
        for stars in re.finditer(r"\*+", masked)
    }
    words = runs | {word for run in runs for word in re.split(r"""[\s,"'`]+""", run)}
    return sorted((word for word in words if word.strip("*")), key=lambda w: (-len(w), w))


def mask_message(message: str, hidden: list[str]) -> str:
    def mask(quotation: re.Match[str]) -> str:
        value, quote = quotation[quotation.lastindex or 0], quotation[0][0]
        for secret in hidden:
            value = _without(secret, value)
        return quote + re.sub(r"\*{4,}", "***", mask_value(value)) + quote

    for secret in (each for each in hidden if "`" in each and len(each) > 2):
        message = message.replace(secret, "***")  # it would end its quotation early
    return _QUOTATION.sub(mask, message)


def _without(secret: str, value: str) -> str:
    whole = value.removesuffix("…")
    if len(value) > 2 and whole.replace("_", "-") in secret.replace("_", "-"):
        return "***"
    if whole != value:  # it may have been cut off in the middle of the secret
        cut = next((i for i in range(len(whole)) if secret.startswith(whole[i:])), None)
        value = value if cut is None else f"{whole[:cut]}***…"
    return value.replace(secret, "***") if len(secret) > 2 else value
