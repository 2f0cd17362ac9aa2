"""`$name` and `${...}`: fallbacks, arrays, and the cutting of text."""

from __future__ import annotations

import re
from typing import Protocol

from kubelint_net.evaluate.shell.patterns import is_pattern, matches
from kubelint_net.evaluate.shell.state import ARGUMENTS, State
from kubelint_net.evaluate.values import Value, is_gap, unset
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import HOLE, Text

_PARAMETER = Pattern(
    r"\$(?:\{(?P<prefix>[#!](?=[\w@*]))?)?(?P<name>[A-Za-z_]\w*|\d+|[@*#?!$-])"
    r"(?:\[(?P<index>(?:[^][]|\[[^]]*\])*)\])?"
    r"(?P<operator>:?[-=+?]|##?|%%?|/[/#%]?|:|\^\^|,,|)(?P<word>.*?)\}?",
    re.DOTALL,
)
_LONGEST_CUT = 1_000
_Expanded = Text | list[Text]


class Expander(Protocol):
    def value(self, word: Text) -> Text: ...

    def fallback(self, word: Text) -> Text: ...

    def pattern(self, word: Text) -> str: ...

    def number(self, word: Text) -> int | None: ...


def expand(written: Text, shell: State, inner: Expander) -> _Expanded:
    """A list for `$@` and `${a[@]}`."""
    form = _PARAMETER.fullmatch(written.value)
    if not form or (form["word"] and not form["operator"]):
        return _unsupported(written)
    name, operator, word = form["name"], form["operator"], written
    if operator:
        word = written.group(form, "word")
    index = written.group(form, "index") if form["index"] else None
    if form["prefix"] == "!" and index is None:
        name = shell.text(name, written).value
        if not re.fullmatch(r"\w+", name):
            return _unsupported(written)
    value = _lookup(name, index, form["prefix"] == "!", written, shell, inner)
    if operator[-1:] in ("-", "=", "+", "?"):
        value = _with_fallback(name, value, operator, word, written, shell, inner)
    elif value is None:
        value = _missing(name, written)
    elif form["prefix"] == "#":
        value = _length(value, written)
    elif operator == ":":
        value = _slice(value, word, name in "@*", written, inner)
    elif operator:
        items = value if isinstance(value, list) else [value]
        cut = [_edit(item, operator, word, written, inner) for item in items]
        value = cut if isinstance(value, list) else cut[0]
    if isinstance(value, Text):
        return value.via(written)
    items = [item.via(written) for item in value]
    return _joined(items, written, shell) if "*" in (name, form["index"]) else items


def _unsupported(written: Text) -> Text:
    return gap(written, "this form of expansion is not followed")


def _missing(name: str, written: Text) -> Text:
    if name.isidentifier():
        return unset(written, name)
    if name in "?!$-":
        return gap(written, f"`${name}` is known only at run time")
    return gap(written, "it is an argument, and no caller that is read gives it", is_input=True)


def _lookup(
    name: str, index: Text | None, wants_keys: bool, written: Text, shell: State, inner: Expander
) -> _Expanded | None:
    """None if the project does not set it."""
    if name in ("@", "*", "#") or (name.isdigit() and name != "0"):
        return _argument(name, shell.get(ARGUMENTS, written), written)
    if name == "?" and isinstance(shell.status, bool):
        return written.standing_for("0" if shell.status else shell.failure)
    value = shell.get(name, written)
    if value is None or (isinstance(value, Text) and (index is None or is_gap(value))):
        return value
    array = value if isinstance(value, dict) else {"0": value}
    items = {key: item for key, item in array.items() if isinstance(item, Text)}
    if index is not None and index.value in "@*":
        keys = [item if is_gap(item) else written.standing_for(k) for k, item in items.items()]
        return keys if wants_keys else list(items.values())
    key = "0" if index is None else array_key(name, index, shell, inner)
    if key is None:
        return gap(written, f"it is an item of `{name}` whose index is not known")
    if key.startswith("-") and name not in shell.associative:
        key = str(max(map(int, filter(str.isdigit, items)), default=0) + 1 + int(key))
    # A gap in an array may stand for any number of items.
    return items.get(key, next(filter(is_gap, items.values()), written[:0]))


def array_key(name: str, index: Text, shell: State, inner: Expander) -> str | None:
    if name in shell.associative:
        key = inner.value(index)
        return None if key.has_hole else key.value
    number = inner.number(index)
    return None if number is None else str(number)


def _argument(name: str, arguments: Value, written: Text) -> _Expanded | None:
    if not isinstance(arguments, list):
        return None
    items = [item for item in arguments if isinstance(item, Text)]
    if name in "@*":
        return items
    if name == "#":
        return _length(items, written)
    if int(name) <= len(items):
        return items[int(name) - 1]
    reason = "it is an argument, and the one before it may be several words"
    may_be_split = bool(items) and is_gap(items[-1])
    absent = gap(written, reason, is_input=True) if may_be_split else written[:0]
    return next(filter(is_open_list, items), absent)


def is_open_list(item: Text) -> bool:
    """Whether it is `"$@"` of a script whose arguments are not known."""
    return is_gap(item) and bool(re.search(r"\$\{?[@*]", item.written))


def _with_fallback(
    name: str,
    value: _Expanded | None,
    operator: str,
    word: Text,
    written: Text,
    shell: State,
    inner: Expander,
) -> _Expanded:
    """A fallback counts where nothing in the project sets the name."""
    is_input = value is None or (isinstance(value, Text) and _is_input(value))
    if is_input and (operator[-1] in "+?" or shell.host.may_be_given(name)):
        return _missing(name, written) if value is None else value
    is_absent = is_input or (not value and (operator[0] == ":" or not name.isidentifier()))
    if operator[-1] == "+":
        is_unknown = isinstance(value, Text) and is_gap(value)
        return value or [] if is_unknown else written[:0] if is_absent else inner.fallback(word)
    if value is not None and not is_absent:
        shell.host.pass_over(word)
        return value
    fallback = inner.fallback(word) if operator[-1] != "?" else _missing(name, written)
    if is_input and not fallback:  # it only keeps `set -u` quiet
        return _missing(name, written) if value is None else value
    fallback = fallback.as_fallback(f"${name}") if is_input else fallback
    if operator[-1] == "=":
        shell.set(name, fallback)
    return fallback


def _is_input(value: Text) -> bool:
    return is_gap(value) and bool(value.gap and value.gap.is_input)


def _length(value: _Expanded, written: Text) -> Text:
    is_known = not (value.has_hole if isinstance(value, Text) else any(map(is_gap, value)))
    reason = "it is the length of a value that is not known"
    return written.standing_for(str(len(value))) if is_known else gap(written, reason)


def _slice(
    value: _Expanded, word: Text, is_arguments: bool, written: Text, inner: Expander
) -> _Expanded:
    first, second = word.partition(":")
    start, count = inner.number(first), None if second is None else inner.number(second)
    has_holes = isinstance(value, Text) and value.has_hole
    if start is None or (second is not None and count is None) or has_holes:
        return _unsupported(written)
    if start < -len(value) - is_arguments:
        return value[:0]
    start = start - is_arguments if start > 0 else max(len(value) + start, 0) if start else 0
    return value[start : None if count is None else count if count < 0 else start + count]


def _edit(text: Text, operator: str, word: Text, written: Text, inner: Expander) -> Text:
    if text.has_hole:
        return text if is_gap(text) else gap(written, "it is cut from a value that is not known")
    if operator in ("^^", ",,"):
        changed = text.value.upper() if operator == "^^" else text.value.lower()
        return text.masked(changed) if len(changed) == len(text) else _unsupported(written)
    divided = re.fullmatch(r"((?:[^/\\]|\\.)*)/?(.*)", word.value, re.DOTALL)
    is_replacing = operator[0] == "/" and divided is not None
    pattern = inner.pattern(word.group(divided, 1) if is_replacing and divided else word)
    if HOLE in pattern or (len(text) > _LONGEST_CUT and is_pattern(pattern)):
        return _unsupported(written)
    if is_replacing and divided:
        return _replaced(text, pattern, inner.value(word.group(divided, 2)), operator, written)
    sizes = range(len(text) + 1)
    for size in reversed(sizes) if len(operator) == 2 else sizes:
        if operator[0] == "#" and matches(pattern, text.value[:size]):
            return text[size:]
        if operator[0] == "%" and matches(pattern, text.value[len(text) - size :]):
            return text[: len(text) - size]
    return text


def _replaced(text: Text, pattern: str, new: Text, operator: str, written: Text) -> Text:
    if not pattern:
        return {"/#": Text.join((new, text)), "/%": Text.join((text, new))}.get(operator, text)
    if pattern.count("*") > 2:
        return _unsupported(written)
    tokens = re.findall(r"\[\[:\w+:\]\]|\[[!^]?.[^]]*\]|.", pattern, re.DOTALL)
    meanings = {"*": ".*", "?": "."}
    body = "".join(
        meanings.get(t) or (re.escape(t) if len(t) == 1 else _character_class(t)) for t in tokens
    )
    anchored = {"/#": rf"\A{body}", "/%": rf"{body}\Z"}.get(operator, body)
    found = [each for each in re.finditer(anchored, text.value, re.DOTALL) if each[0]]
    pieces: list[Text] = []
    cursor = 0
    for match in found if operator == "//" else found[:1]:
        pieces += (text[cursor : match.start()], new)
        cursor = match.end()
    return Text.join((*pieces, text[cursor:]))


def _character_class(token: str) -> str:
    named = {"[[:space:]]": r"\s", "[[:blank:]]": r"[ \t]", "[[:digit:]]": r"\d"}
    body = re.sub(r"[][\\]", r"\\\g<0>", token[1:-1])
    return named.get(token) or (f"[^{body[1:]}]" if body[0] in "!^" and body[1:] else f"[{body}]")


def _joined(items: list[Text], written: Text, shell: State) -> Text:
    given = shell.variables.get("IFS")
    separator = written.standing_for(given.value[:1] if isinstance(given, Text) else " ")
    return Text.join([written[:0], *[each for item in items for each in (separator, item)][1:]])
