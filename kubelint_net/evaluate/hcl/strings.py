"""The functions of strings. What they leave of a string keeps its place."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable

from kubelint_net.evaluate.hcl.encodings import json_text
from kubelint_net.evaluate.hcl.objects import UnknownError, listed, string, whole
from kubelint_net.evaluate.hcl.signature import Call, Function
from kubelint_net.evaluate.regex_syntax import Dialect, RegexError
from kubelint_net.evaluate.regexes import Match, Regex
from kubelint_net.evaluate.values import Value, is_gap
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text

_VERB = Pattern(r"%([-+ 0#]?\d{0,3}(?:\.\d{1,2})?)(?:\[(\d+)\])?([a-zA-Z%])")


def _format(call: Call, form: Value, *values: Value) -> Text:
    text, position = call.text(form), 0

    def filled(verb: re.Match[str]) -> Text:
        nonlocal position
        flags, index, letter = verb.groups()
        if letter == "%":
            return text.group(verb)[:1]
        position = int(index) if index else position + 1
        value = values[position - 1]
        if letter == "q" or isinstance(value, list | dict):
            return json_text(call, value)
        if (letter in "svdt" and not flags) or is_gap(value):
            call.budget.spend(characters=len(call.text(value)))
            return text_at(value, text.group(verb))
        argument = string(value) if letter in "sv" else whole(value)
        return text.group(verb).standing_for(f"%{flags}{letter.replace('v', 's')}" % argument)

    def text_at(value: Value, place: Text) -> Text:
        return value if isinstance(value, Text) else place.standing_for(string(value))

    return text.replace(_VERB, filled)


def _formatlist(call: Call, form: Value, *values: Value) -> Value:
    if unknown := next(filter(is_gap, values), None):  # it may be a list
        return unknown
    length = max((len(each) for each in values if isinstance(each, list)), default=1)
    rows = ([v[i] if isinstance(v, list) else v for v in values] for i in range(length))
    return [_format(call, form, *row) for row in rows]


def _join(call: Call, separator: Value, *lists: Value) -> Value:
    items = (call.text(item) for each in lists for item in listed(each))
    return call.join([piece for item in items for piece in (call.text(separator), item)][1:])


def _split(call: Call, separator: Value, value: Value) -> Value:
    text = call.text(value)
    return text if is_gap(text) else [*text.split(string(separator))]


def _regex(call: Call, pattern: str) -> Regex:
    try:
        return Regex(pattern, Dialect.PERL, call.budget)
    except RegexError:
        raise UnknownError(gap(call.place, "its regular expression is not followed")) from None


def _replace(call: Call, value: Value, old: Value, new: Value) -> Value:
    text, sought, by = call.text(value), string(old), call.text(new)
    if not re.fullmatch(r"(?s)/.+/", sought):
        call.budget.spend(characters=text.value.count(sought) * len(by))
        return text.replace(re.escape(sought), lambda _: by)

    def expanded(found: Match) -> Text:
        return by.replace(r"\$\{?(\d+)\}?", lambda group: found.of(text, int(group[1])))

    return text if is_gap(text) else _regex(call, sought[1:-1]).substitute(text, expanded)


def _regexall(call: Call, pattern: Value, value: Value) -> list[Value]:
    if "(?P<" in string(pattern):
        raise UnknownError(gap(call.place, "a regular expression's named groups are not followed"))
    text = call.text(value)
    return [
        [found.of(text, group) for group in range(1, len(found.marks) // 2)] or found.of(text)
        for found in _regex(call, string(pattern)).matches(string(text))
    ]


def _substr(call: Call, value: Value, offset: Value, length: Value) -> Value:
    rest = call.text(value)[whole(offset) : len(string(value))]
    return rest if whole(length) < 0 else rest[: whole(length)]


def _indent(call: Call, width: Value, value: Value) -> Value:
    text = call.text(value)
    call.budget.spend(characters=whole(width) * (text.value.count("\n") + 1))
    blanks = "\n" + " " * whole(width)
    return text.replace("\n", lambda found: text.group(found).standing_for(blanks))


def _trimprefix(call: Call, value: Value, prefix: Value) -> Value:
    text = call.text(value)
    return text[len(text) - len(text.value.removeprefix(string(prefix))) :]


def _trimsuffix(call: Call, value: Value, suffix: Value) -> Value:
    text = call.text(value)
    return text[: len(text.value.removesuffix(string(suffix)))]


def _changed(change: Callable[[str], str]) -> Function:
    def function(call: Call, value: Value) -> Value:
        text = call.text(value)
        new = change(text.value)
        return text.masked(new) if len(new) == len(text) else call.made(change(string(text)))

    return function


FUNCTIONS: dict[str, Function] = {
    **dict.fromkeys(("abspath", "pathexpand"), lambda call, path: call.text(path)),
    "basename": _changed(posixpath.basename),
    "chomp": lambda call, it: call.text(it)[: len(call.text(it).value.rstrip("\r\n"))],
    "dirname": _changed(posixpath.dirname),
    "endswith": lambda call, value, end: string(value).endswith(string(end)),
    "format": _format,
    "formatlist": _formatlist,
    "indent": _indent,
    "join": _join,
    "lower": _changed(str.lower),
    "regex": lambda call, pattern, value: _regexall(call, pattern, value)[0],
    "regexall": _regexall,
    "replace": _replace,
    "split": _split,
    "startswith": lambda call, value, start: string(value).startswith(string(start)),
    "strcontains": lambda call, value, part: string(part) in string(value),
    "substr": _substr,
    "tostring": lambda call, value: None if value is None else call.text(value),
    "trim": lambda call, value, characters: call.text(value).strip(string(characters)),
    "trimprefix": _trimprefix,
    "trimspace": lambda call, value: call.text(value).strip(),
    "trimsuffix": _trimsuffix,
    "upper": _changed(str.upper),
}
