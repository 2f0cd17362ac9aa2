"""Strings, heredocs, numbers, lists, hashes and ranges as they are written."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from kubelint_net.evaluate.ruby.objects import Object, as_key, to_s
from kubelint_net.evaluate.ruby.patterns import compiled
from kubelint_net.evaluate.values import is_gap
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.ruby import Code
from kubelint_net.syntax.text import Text

if TYPE_CHECKING:
    from kubelint_net.evaluate.ruby.interpreter import Ruby

_ESCAPES = dict(zip("ntrsabefv\n", (*"\n\t\r \a\b\x1b\f\v", ""), strict=True))
_ESCAPE = Pattern(r"(?s)\\([0-7]{1,3}|x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|.)")


def _unescaped(text: Text) -> Text:
    def meaning(match: re.Match[str]) -> Text:
        code = match[1]
        if code[1:] or code in "01234567":
            number = int(code, 8) if code.isdigit() else int(code[1:], 16)
            return text.group(match).standing_for(chr(number))
        if code in _ESCAPES:
            return text.group(match).standing_for(_ESCAPES[code])
        return text.group(match, 1)

    return text.replace(_ESCAPE, meaning)


def _filled(
    code: Code, span: tuple[int, int], ruby: Ruby, plain: Callable[[Text], Text] = _unescaped
) -> Text:
    cursor, end = span
    pieces = []
    for part in (each for each in code.parts if each.kind == "interpolation"):
        pieces.append(plain(code.source[cursor : part.node.start_byte]))
        values = [None, *map(ruby.evaluate, part.parts)]
        pieces.append(to_s(values[-1], part.text))
        cursor = part.node.end_byte
    return Text.join((*pieces, plain(code.source[cursor:end])))


def _inner(code: Code) -> tuple[int, int]:
    return code.node.children[0].end_byte, code.node.children[-1].start_byte


def _string(code: Code, ruby: Ruby) -> Text:
    if not code.word.startswith(("'", "%q", ":'")):
        return _filled(code, _inner(code), ruby)
    raw = code.source[slice(*_inner(code))]
    return raw.replace(r"\\([\\'])", lambda match: raw.group(match, 1))


def _heredoc(opener: Code, ruby: Ruby) -> Text:
    body = opener.at(opener.heredocs[opener.node.start_byte])
    content = body.source.value
    start = content.index("\n", body.node.start_byte)
    end = content.rindex("\n", start, body.node.children[-1].end_byte) + 1
    indents = re.findall(r"\n([ \t]*)\S", content[start:end]) if "~" in opener.word else []
    indent = min(map(len, indents), default=0)

    def plain(text: Text) -> Text:
        text = text.replace(rf"(?<=\n)[ \t]{{1,{indent}}}", lambda _: text[:0]) if indent else text
        return text if "'" in opener.word else _unescaped(text)

    return _filled(body, (start, end), ruby, plain)[1:]


def _word(code: Code, ruby: Ruby) -> Text:
    return _filled(code, (code.node.start_byte, code.node.end_byte), ruby)


def _pattern(code: Code, ruby: Ruby) -> Object:
    flags = code.at(code.node.children[-1]).word[1:]
    return compiled(_filled(code, _inner(code), ruby, lambda text: text), flags)


def listed(parts: list[Code], ruby: Ruby) -> list[Object]:
    """A list's items or a call's arguments, of which the pairs make one hash."""
    items: list[Object] = []
    pairs = [part for part in parts if part.kind in ("pair", "hash_splat_argument")]
    for part in parts:
        if part.kind == "splat_argument":
            items += spread(ruby.evaluate(part.parts[0]), ruby)
        elif part.kind not in ("pair", "hash_splat_argument", "block_argument"):
            items.append(ruby.evaluate(part))
    return [*items, _hash(pairs, ruby)] if pairs else items


def spread(value: Object, ruby: Ruby) -> list[Object]:
    if is_gap(value):
        raise ValueError("the list is not known")
    if isinstance(value, list | range):
        ruby.budget.spend(characters=10 * len(value))
        return list(value)
    return [] if value is None else [value]


def _hash(pairs: list[Code], ruby: Ruby) -> dict[str, Object]:
    made: dict[str, Object] = {}
    for pair in pairs:
        if pair.kind == "pair":
            made[as_key(ruby.evaluate(pair.field("key")))] = ruby.evaluate(pair.field("value"))
        else:
            made |= ruby.evaluate(pair.parts[0])
    return made


def _range(code: Code, ruby: Ruby) -> Object:
    first, last = ruby.evaluate(code.optional("begin")), ruby.evaluate(code.optional("end"))
    if is_gap(first) or is_gap(last):
        return gap(code.text, "the ends of the range are not known")
    is_closed = code.field("operator").word == ".."
    return range(first or 0, 0 if last is None else last + is_closed)


def _integer(code: Code, ruby: Ruby) -> int:
    return int(re.sub(r"^0(?=\d)", "0o", code.word), 0)


FORMS: dict[str, Callable[[Code, Ruby], Object]] = {
    "string": _string,
    "delimited_symbol": _string,
    "chained_string": lambda code, ruby: Text.join(map(ruby.evaluate, code.parts)),
    "heredoc_beginning": _heredoc,
    "bare_string": _word,
    "bare_symbol": _word,
    "simple_symbol": lambda code, _: code.text[1:],
    "hash_key_symbol": lambda code, _: code.text,
    "regex": _pattern,
    "subshell": lambda code, _: gap(code.text, "the output of a command is not known"),
    "integer": _integer,
    "true": lambda *_: True,
    "false": lambda *_: False,
    "nil": lambda *_: None,
    **dict.fromkeys(
        ("array", "string_array", "symbol_array", "right_assignment_list"),
        lambda code, ruby: listed(code.parts, ruby),
    ),
    "hash": lambda code, ruby: _hash(code.parts, ruby),
    "range": _range,
}
