"""Filters on strings. Those that move characters keep their places, and gaps among them."""

from __future__ import annotations

import posixpath
import re
import shlex
from collections.abc import Callable
from itertools import count as counting
from typing import Any

from jinja2 import filters

from kubelint_net.evaluate.jinja.calls import Function, Needs, Site, plain
from kubelint_net.evaluate.jinja.data import String, because_of, is_in_doubt, joined, printed
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import HOLE, Text

_PERCENT_FIELD = Pattern(r"%(?:\((\w+)\))?([-+0 #]*\d{0,2}(?:\.\d\d?)?[a-zA-Z%])|%")
_BRACE_FIELD = Pattern(r"\{\{|\}\}|\{(\w*)(?::(\D{0,2}\d{0,2}(?:\.\d\d?)?[a-zA-Z]?))?\}|\{")


def keeping_gaps(apply: Callable[..., Any]) -> Function:
    """Its subject is taken as text, which may be a gap. Its other arguments must be known."""

    def on_text(site: Site, subject: Any, /, *arguments: Any, **options: Any) -> Any:
        for cause in filter(is_in_doubt, (*arguments, *options.values())):
            return because_of(cause, site.at)
        return apply(site, printed(subject, site.at), *arguments, **options)

    return Function(on_text, Needs.BOUNDS)


def recased(change: Callable[[str], str]) -> Function:
    def apply(site: Site, text: Text) -> Text:
        new = change(text.value)
        return text.masked(new) if len(new) == len(text) else text.standing_for(new)

    return keeping_gaps(apply)


def stripped(*, left: bool = True, right: bool = True) -> Function:
    def apply(site: Site, text: Text, chars: str | None = None) -> Text:
        start = len(text) - len(text.value.lstrip(chars)) if left else 0
        return text[start : len(text.value.rstrip(chars)) if right else None]

    return keeping_gaps(apply)


def splitting(split: Callable[..., Any]) -> Function:
    """A gap may hold separators, so nothing is known of the pieces of a text with one."""

    def apply(site: Site, whole: String, /, *arguments: Any, **options: Any) -> list[String]:
        pieces, cursor = [], 0
        for piece in split(whole, *arguments, **options):
            site.budget.spend()
            start = whole.find(piece, cursor)
            cursor = start + len(piece)
            pieces.append(String.of(whole.text[start:cursor]))
        return pieces

    return Function(apply, Needs.ALL)


def _replace(site: Site, text: Text, old: Any, new: Any, count: int | None = None) -> Text:
    by, seen = printed(new, site.at), counting()
    found = text.value.count(str(old))
    site.budget.spend(found, characters=found * len(by))

    def replacement(match: re.Match[str]) -> Text:
        return by if count is None or count < 0 or next(seen) < count else text.group(match)

    return text.replace(re.escape(str(old)), replacement)


def join(site: Site, items: Any, d: Any = "", attribute: Any = None) -> Text:
    if attribute is not None:
        items = [attribute_of(site, each, attribute) for each in items]
    separator = printed(d, site.at)
    site.budget.spend(characters=len(items) * len(separator))
    return joined((printed(each, site.at) for each in items), separator)


def attribute_of(site: Site, value: Any, path: Any) -> Any:
    for step in str(path).split("."):
        value = site.evaluator.item(value, int(step) if step.isdigit() else step, site.at)
    return value


def _indent(site: Site, text: Text, width: Any = 4, first: Any = False, blank: Any = False) -> Text:
    margin = site.at.standing_for(width[:200] if isinstance(width, str) else " " * min(width, 200))
    site.budget.spend(text.value.count("\n"))
    starts = r"(?<=\n)" if blank else r"(?<=\n)(?=[^\n])"
    indented = text.replace(starts, lambda _: margin)
    return Text.join((margin, indented)) if first else indented


def _quote(site: Site, text: Text) -> Text:
    known = text.value.replace(HOLE, "x")
    if shlex.quote(known) == known:
        return text
    mark = site.at.standing_for("'")
    return Text.join((mark, text.replace("'", lambda _: mark.standing_for("'\"'\"'")), mark))


def percent_format(site: Site, form: String, values: Any) -> Text:
    given = list(values) if isinstance(values, tuple) else [values]

    def filled(field: re.Match[str]) -> Text:
        if field[2] == "%":
            return form.text.group(field)[:1]
        value = values[field[1]] if field[1] else given.pop(0)
        is_verbatim = field[2] == "s" or is_in_doubt(value)
        return _field(site, value if is_verbatim else ("%" + field[2]) % value)

    return form.text.replace(_PERCENT_FIELD, filled)


def brace_format(site: Site, form: String, /, *values: Any, **named: Any) -> Text:
    position = counting()

    def filled(field: re.Match[str]) -> Text:
        if field[0] in ("{{", "}}"):
            return form.text.group(field)[:1]
        name = field[1] if field[1].strip() else str(next(position))
        value = values[int(name)] if name.isdigit() else named[name]
        is_verbatim = not field[2] or is_in_doubt(value)
        return _field(site, value if is_verbatim else format(value, field[2]))

    return form.text.replace(_BRACE_FIELD, filled)


def _field(site: Site, value: Any) -> Text:
    return site.evaluator.text(value, site.at)


REPLACE = keeping_gaps(_replace)
FILTERS = {
    "string": keeping_gaps(lambda site, text: text),
    "safe": plain(lambda value: value, Needs.NOTHING),
    "lower": recased(str.lower),
    "upper": recased(str.upper),
    "capitalize": recased(str.capitalize),
    "title": recased(filters.do_title),
    "trim": stripped(),
    "replace": REPLACE,
    "indent": keeping_gaps(_indent),
    "quote": keeping_gaps(_quote),
    "split": splitting(str.split),
    "join": Function(join),
    "format": Function(
        lambda site, form, /, *values, **named: percent_format(site, form, named or values),
        Needs.BOUNDS,
    ),
    "wordcount": plain(filters.do_wordcount),
    "basename": plain(posixpath.basename),
    "dirname": plain(posixpath.dirname),
    "splitext": plain(lambda path: iter(posixpath.splitext(path))),
    "path_join": plain(lambda parts: parts if isinstance(parts, str) else posixpath.join(*parts)),
    "comment": keeping_gaps(lambda site, text, *style, **options: site.at.standing_for("#")),
}
