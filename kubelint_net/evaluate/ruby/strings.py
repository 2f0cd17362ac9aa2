"""The methods of strings. Each character keeps its place."""

from __future__ import annotations

import re

from kubelint_net.evaluate.ruby.collections import element
from kubelint_net.evaluate.ruby.objects import Call, Methods, Native, Object, is_vague
from kubelint_net.evaluate.ruby.patterns import pattern_for
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_DIRECTIVE = Pattern(r"%(?:\{(\w+)\}|(?:<(\w+)>)?([-0]?\d{0,2})([a-zA-Z%])|)")
# These give the right result for a string that is known only in part.
_PIECEWISE = ("+", "<<", "concat", "%", "to_s", "to_sym", "dup", "strip", "chomp", "gsub", "sub")


def send(text: Text, call: Call) -> Object:
    name = call.name.removesuffix("!")
    is_clear = name in _PIECEWISE or not is_vague([text, *call.arguments])
    if name not in _METHODS or not is_clear:
        return call.unknown()
    return _METHODS[name](text, call._replace(name=name))


class _Match(Native):
    def __init__(self, text: Text, match: re.Match[str]) -> None:
        spans = range(len(match.groups()) + 1)
        self.groups = [None if match[n] is None else text.group(match, n) for n in spans]
        self.numbers = match.re.groupindex

    def send(self, call: Call) -> Object:
        if call.name == "[]":
            return self.groups[self.numbers.get(str(call.first), call.first)]
        return self.groups[1:] if call.name == "captures" else call.unknown()


def _search(text: Text, call: Call) -> Object:
    match = pattern_for(call.first, text).search(text.value)
    found = match and _Match(text, match)
    for number, group in enumerate(found.groups if found else ()):
        call.ruby.flow.changing(call.ruby.names, is_scope=True)[f"${number}"] = group
    if call.name == "=~":
        return match and match.start()
    return found if call.name == "match" else bool(match)


def formatted(template: Text, values: list[Object], call: Call) -> Text:
    rest = [*values]

    def fill(match: re.Match[str]) -> Text:
        name, width, kind = match[1] or match[2], match[3] or "", match[4] or "s"
        place = template.group(match)
        if kind == "%":
            return place[:1]
        value = values[0][name] if name else rest.pop(0)
        if match[0] == "%" or kind not in "sdix":
            return call.unknown()
        if kind == "s" or is_vague(value):
            text = call.text(value)
            return text.standing_for(f"%{width}s" % text) if width and not text.has_hole else text
        return place.standing_for(f"%{width}{kind}" % int(str(value)))

    return template.replace(_DIRECTIVE, fill)


def _format(text: Text, call: Call) -> Text:
    return formatted(text, call.first if isinstance(call.first, list) else [call.first], call)


def _substitute(text: Text, call: Call) -> Object:
    if is_vague(call.first):
        return call.unknown()
    pattern = pattern_for(call.first, text)
    first = pattern.search(text.value)

    def replacement(match: re.Match[str]) -> Text:
        if call.name == "sub" and first and match.span() != first.span():
            return text.group(match)
        new: Text = call.text(call.give(text.group(match))) if call.block else call.arguments[1]
        call.ruby.budget.spend(characters=len(new))
        return new.replace(r"\\(\d)", lambda number: text.group(match, int(number[1])))

    return text.replace(pattern, replacement)


def _split(text: Text, call: Call) -> list[Text]:
    separator, limit = call.argument(0), call.argument(1, 0)
    if separator is None or str(separator) == " ":
        text, separator = _trimmed(text, r"\A\s+"), re.compile(r"\s+")
    pieces: list[Text] = []
    cursor = 0
    for match in pattern_for(separator, text).finditer(text.value):
        if match.end() and len(pieces) + 1 != limit:
            pieces.append(text[cursor : match.start()])
            cursor = match.end()
    pieces.append(text[cursor:])
    while pieces and not limit and not pieces[-1]:
        pieces.pop()
    return pieces


def _partition(text: Text, call: Call) -> list[Text]:
    cut = text.value.partition if call.name == "partition" else text.value.rpartition
    head, middle, _ = map(len, cut(call.first.value))
    return [text[:head], text[head : head + middle], text[head + middle :]]


def _index(text: Text, call: Call) -> Object:
    if isinstance(call.first, re.Pattern | Text):
        return text.find(pattern_for(call.first, text), call.argument(1, 0))
    found = element(range(len(text)), call)
    if found is None:
        return None
    return text[found : found + 1] if isinstance(found, int) else text[found.start : found.stop]


def _repeat(text: Text, call: Call) -> Text:
    call.ruby.budget.spend(characters=len(text) * max(call.first, 0))
    return text.standing_for(text.value * call.first)


def _pad(text: Text, call: Call) -> Text:
    pad = text.value.rjust if call.name == "rjust" else text.value.ljust
    call.ruby.budget.spend(characters=max(call.first, 0))
    return text.standing_for(pad(call.first, str(call.argument(1, " "))))


def _trimmed(text: Text, pattern: str) -> Text:
    return text.replace(pattern, lambda _: text[:0])


def _chomp(text: Text, call: Call) -> Text:
    return _trimmed(text, (re.escape(call.first.value) if call.arguments else r"\r?\n") + r"\Z")


def _to_i(text: Text, call: Call) -> Object:
    digits = re.match(r"\s*[-+]?\d+", text.value)
    return call.unknown() if call.arguments else int(digits[0]) if digits else 0


def _succ(text: Text, call: Call) -> Object:
    last = text.find(r"(?<=[.\s])[1-8]?\d\Z|\A\d+\Z")
    if last is None or (len(last) < len(text) and last.value == "9"):
        return call.unknown()
    number = str(int(last.value) + 1).zfill(len(last))
    return Text.join((text[: -len(last)], last.standing_for(number)))


def lines(text: Text) -> list[Text]:
    return list(text.find_all(r".*\n|.+"))


_METHODS: Methods = {
    **dict.fromkeys(("to_s", "to_sym", "dup", "clone", "+@"), lambda text, _: text),
    **dict.fromkeys(("+", "<<", "concat"), lambda text, call: Text.join((text, call.first))),
    **dict.fromkeys(("=~", "match", "match?"), _search),
    **dict.fromkeys(("sub", "gsub"), _substitute),
    **dict.fromkeys(("partition", "rpartition"), _partition),
    **dict.fromkeys(("[]", "slice"), _index),
    **dict.fromkeys(("rjust", "ljust"), _pad),
    **dict.fromkeys(("chomp", "delete_suffix"), _chomp),
    **dict.fromkeys(("succ", "next"), _succ),
    **dict.fromkeys(("size", "length"), lambda text, _: len(text)),
    "%": _format,
    "*": _repeat,
    "split": _split,
    "to_i": _to_i,
    "lines": lambda text, _: lines(text),
    "strip": lambda text, _: text.strip(),
    "lstrip": lambda text, _: text[len(text) - len(text.value.lstrip()) :],
    "rstrip": lambda text, _: text[: len(text.value.rstrip())],
    "chop": lambda text, _: text[:-1],
    "downcase": lambda text, _: text.standing_for(text.value.lower()),
    "upcase": lambda text, _: text.standing_for(text.value.upper()),
    "capitalize": lambda text, _: text.standing_for(text.value.capitalize()),
    "empty?": lambda text, _: not text,
    "include?": lambda text, call: call.first.value in text.value,
    "start_with?": lambda text, call: text.value.startswith(tuple(a.value for a in call.arguments)),
    "end_with?": lambda text, call: text.value.endswith(tuple(a.value for a in call.arguments)),
}
