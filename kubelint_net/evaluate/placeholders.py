"""`${NAME}` in a manifest, as the Go programs that copy envsubst fill it in."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import LOOSELY, closest
from kubelint_net.syntax.gaps import Undefined, Withheld
from kubelint_net.syntax.limits import Allowance
from kubelint_net.syntax.text import Gap, Text

_REFERENCE = Pattern(r"\$\$(?=\{)|\$\{(\w+)((?:[^{}\n]|\{\w+\}){0,500}+)\}")
_VARIABLE = Pattern(
    r"(?<!\$)\$(?:\{(\w+)(?::?[=?-][^}\n]{0,200})?\}|(\w+))"
    r"|\{\{-? *(?:\.Env)?\.?(\w[\w.]*) *(?:\| *quote *)?-?\}\}"
)


class Lookup(NamedTuple):
    """The values that a name is given. If `doubt` says why, it may also be given another.

    `names` are the others that are set, for a suggestion.
    """

    values: list[Text]
    doubt: str = ""
    names: Iterable[str] = ()


def filled(text: Text, look_up: Callable[[str], Lookup]) -> Text:
    """What is not known stays as it is written, with its reason and its variable's name."""
    allowance = Allowance()

    def fill(match: re.Match[str]) -> Text:
        written, name = text.group(match), match[1]
        if not name:
            return written[1:]
        found, form = look_up(name), text.group(match, 2)
        if why := _why_unknown(name, found):
            return written.explained(why)
        value = found.values[0] if found.values else None
        if not value and (operator := re.match(r":?[=-]", form.value)):
            return filled(form[operator.end() :], look_up).as_fallback(name)
        if value is None:
            meant = closest(name, found.names, LOOSELY) or ""
            return written.explained(Undefined(f"no source sets `{name}`", name, meant=meant))
        result = allowance.spend(_shaped(value, form))
        if result is None:
            return written.explained(Gap(f"this form of `{name}` is not followed", name))
        named = result if result.gap else result.explained(Gap(f"`{name}` is a placeholder", name))
        return named.via(written)

    return text.replace(_REFERENCE, fill) if "${" in text.value else text


def _why_unknown(name: str, found: Lookup) -> Gap | None:
    values = {each.value for each in found.values}
    if secret := next((each for each in found.values if each.value.startswith("ENC[")), None):
        return Withheld(f"`{name}` is encrypted in {secret.at.path}", name)
    if len(values) > 1:
        return Gap(f"`{name}` is given different values", name)
    if not values and found.doubt:
        return Withheld(f"the value of `{name}` is not known: {found.doubt}", name)
    return None


def _shaped(value: Text, form: Text) -> Text | None:
    value = value.replace("\n", lambda _: value[:0])  # Flux strips line feeds
    if not form or re.match(r":?[=-]", form.value):
        return value
    if cut := re.fullmatch(r":(\d{1,9})(?::(\d{1,9}))?", form.value):
        return value[int(cut[1]) :][: int(cut[2]) if cut[2] else None]
    if swap := re.fullmatch(r"/(/?)([^/#%]+)/([^/$]*)", form.value):
        head, tail = value.partition(swap[2])
        new = form.group(swap, 3)
        if swap[1]:
            return value.replace(re.escape(swap[2]), lambda _: new)
        return head if tail is None else Text.join((head, new, tail))
    return None


def substituted(text: Text, variables: Mapping[str, Text]) -> Text:
    """With the variables of the settings, in any template's spelling."""
    if not variables or is_opted_out(text):
        return text
    own = set(re.findall(r"(?<![\w$.{-])(\w++)=", text.value))  # a script in it may set them

    def fill(match: re.Match[str]) -> Text:
        name = match[match.lastindex or 0]
        value = variables.get(name)
        is_usable = value is not None and "\n" not in value.value and name not in own
        return value if value is not None and is_usable else text.group(match)

    return text.replace(_VARIABLE, fill)


def is_opted_out(text: Text) -> bool:
    """Flux leaves an object with this label or annotation as it is."""
    return "substitute" in text.value and bool(re.search(r"/substitute\W+disabled", text.value))
