"""The functions of text."""

from __future__ import annotations

import base64
import posixpath
import re
import string
from collections.abc import Callable

from kubelint_net.evaluate.gotemplate.calls import Function, Needs, Site, plain
from kubelint_net.evaluate.gotemplate.data import (
    as_json,
    as_yaml,
    in_quotes,
    indented,
    joined,
    printed,
)
from kubelint_net.evaluate.values import Value, from_tree, is_gap
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.yaml import yaml_of

_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)
_UPPER = str.maketrans(string.ascii_lowercase, string.ascii_uppercase)


def _printf(site: Site, form: Text, *values: Value) -> Text:
    rest = list(values)

    def filled(verb: re.Match[str]) -> Text:
        if verb[0] == "%%":
            return form.group(verb)[1:]
        value = rest.pop(0)
        if verb[0] in ("%s", "%v", "%d", "%t", "%q") or is_gap(value):
            text = printed(value, site.at)
            return in_quotes(text, site.at) if verb[0] == "%q" else text
        return site.at.standing_for(verb[0] % (str(value) if isinstance(value, Text) else value))

    return form.replace(r"%[-+0 #]?\d{0,3}(?:\.\d{1,2})?[a-zA-Z%]", filled)


def _print(site: Site, *values: Value) -> Text:
    """A blank stands between two values of which neither is a text."""
    pieces = [site.at[:0]]
    for before, value in zip((site.at, *values), values, strict=False):
        is_apart = not (isinstance(before, Text) or isinstance(value, Text))
        pieces += (site.at.standing_for(" " * is_apart), printed(value, site.at))
    return Text.join(pieces)


def _each(change: Callable[[Text, Text], Text]) -> Function:
    def apply(site: Site, *values: Value) -> Text:
        texts = (printed(value, site.at) for value in values if value is not None)
        return joined((change(text, site.at) for text in texts), " ", site.at)

    return Function(apply, Needs.BOUNDS)


def _in_single_quotes(text: Text, at: Text) -> Text:
    return Text.join((at.standing_for("'"), text, at.standing_for("'")))


def _for_shell(text: Text, at: Text) -> Text:
    return _in_single_quotes(text.replace("'", lambda _: at.standing_for("'\\''")), at)


def _replace(site: Site, old: Text, new: Text, text: Text) -> Text:
    site.budget.spend(characters=text.value.count(old.value) * len(new))
    return text.replace(re.escape(old.value), lambda _: new)


def _repeat(site: Site, times: int, text: Text) -> Text:
    site.budget.spend(characters=max(times, 0) * len(text))
    return text.standing_for(text.value * times)


def _join(site: Site, separator: Text, items: Value) -> Text:
    given = items if isinstance(items, list) else [items]
    site.budget.spend(characters=len(given) * len(separator))
    return joined((printed(i, site.at) for i in given if i is not None), separator, site.at)


def _parsed(site: Site, text: Text) -> Value:
    try:
        return from_tree(yaml_of(text))
    except MalformedError:
        raise ValueError from None


def _pattern(pattern: object, subject: object) -> re.Pattern[str]:
    """Go's matcher takes linear time and Python's does not, so only tame patterns are run."""
    source = str(pattern)
    repeats = len(re.findall(r"[*+{]", source))
    if (
        re.search(r"\)[*+{]|\[:", source)
        or len(str(subject)) ** repeats > 10**7
        or len(source) > 80
    ):
        raise ValueError
    return re.compile(source)


def _regex_replace(site: Site, pattern: Text, text: Text, new: Text) -> Text:
    def filled(match: re.Match[str]) -> Text:
        site.budget.spend(characters=len(new))
        return new.replace(r"\$\{?(\d+)\}?", lambda group: text.group(match, int(group[1])))

    return text.replace(_pattern(pattern, text), filled)


def _keeping(change: Callable[..., Value], needs: Needs = Needs.SHAPE) -> Function:
    """One that cuts its last argument, whose characters keep their places."""
    return Function(lambda site, *given: change(*given[:-1], printed(given[-1], site.at)), needs)


def _without_prefix(prefix: Text, text: Text) -> Text:
    return text[len(text) - len(text.value.removeprefix(prefix.value)) :]


def _semver_compare(constraint: str, version: str) -> bool:
    def numbers(text: str) -> list[int]:
        return [*map(int, re.split("[-+]", text.lstrip("v"))[0].split(".")), 0, 0][:3]

    def meets(sign: str, bound: str) -> bool:
        mine, other = numbers(version), numbers(bound)
        return ("=" in sign and mine == other) or (mine < other if "<" in sign else mine > other)

    terms = re.findall(r"([<>]=?)\s*([^\s,|]+)|\S", constraint.replace(",", " "))
    if not all(sign for sign, _ in terms):
        raise ValueError
    return all(meets(*term) for term in terms)


TEXTS = {
    "printf": Function(_printf, Needs.BOUNDS),
    "print": Function(_print, Needs.BOUNDS),
    "println": Function(
        lambda site, *v: Text.terminated([_join(site, site.at.standing_for(" "), [*v])], "\n"),
        Needs.BOUNDS,
    ),
    **dict.fromkeys(("toString", "cat"), _each(lambda text, at: text)),
    "quote": _each(in_quotes),
    "squote": _each(_in_single_quotes),
    **dict.fromkeys(("shellQuote", "q"), _each(_for_shell)),
    "indent": Function(lambda site, width, text: indented(text, width, site.at)),
    "nindent": Function(
        lambda site, n, text: Text.join((site.at.standing_for("\n"), indented(text, n, site.at)))
    ),
    "toYaml": Function(lambda site, value: as_yaml(value, site.at), Needs.BOUNDS),
    **dict.fromkeys(
        ("toJson", "toRawJson", "toPrettyJson"),
        Function(lambda site, value: as_json(value, site.at), Needs.BOUNDS),
    ),
    **dict.fromkeys(
        ("fromYaml", "fromJson", "fromYamlArray", "fromJsonArray"), Function(_parsed, Needs.SHAPE)
    ),
    "join": Function(_join, Needs.BOUNDS),
    "replace": Function(_replace, Needs.SHAPE),
    "trim": _keeping(Text.strip, Needs.BOUNDS),
    "trimAll": _keeping(lambda signs, text: text.strip(signs.value)),
    "trimPrefix": _keeping(_without_prefix),
    "trimSuffix": _keeping(lambda end, text: text[: len(text.value.removesuffix(end.value))]),
    "trunc": _keeping(lambda size, text: text[size:] if size < 0 else text[:size]),
    "substr": _keeping(lambda a, b, text: text[max(a, 0) : b if b >= 0 else None], Needs.ALL),
    "nospace": _keeping(lambda text: text.replace(r"\s+", lambda _: text[:0])),
    "catLines": _keeping(lambda text: joined(text.lines(), " ", text)),
    "splitLines": _keeping(lambda text: [*text.lines()], Needs.ALL),
    "splitList": _keeping(lambda sign, text: [*text.split(sign.value)], Needs.ALL),
    "split": _keeping(
        lambda sign, text: {f"_{i}": each for i, each in enumerate(text.split(sign.value))},
        Needs.ALL,
    ),
    "lower": _keeping(lambda text: text.masked(text.value.translate(_LOWER))),
    "upper": _keeping(lambda text: text.masked(text.value.translate(_UPPER))),
    **dict.fromkeys(("toSlash", "fromSlash"), _keeping(lambda text: text)),
    "title": plain(lambda text: re.sub(r"\b\w", lambda letter: letter[0].upper(), text)),
    "repeat": Function(_repeat, Needs.ALL),
    "contains": plain(lambda part, text: part in text),
    "hasPrefix": plain(lambda part, text: text.startswith(part)),
    "hasSuffix": plain(lambda part, text: text.endswith(part)),
    "b64enc": plain(lambda text: base64.b64encode(text.encode()).decode()),
    "b64dec": plain(lambda text: base64.b64decode(text).decode()),
    "base": plain(lambda path: posixpath.basename(path.rstrip("/"))),
    "dir": plain(lambda path: posixpath.dirname(path) or "."),
    "ext": plain(lambda path: posixpath.splitext(path)[1]),
    **dict.fromkeys(("clean", "joinPath"), plain(lambda *p: posixpath.normpath("/".join(p)))),
    "regexMatch": plain(lambda pattern, text: bool(_pattern(pattern, text).search(text))),
    "regexFind": Function(lambda _, p, text: text.find(_pattern(p, text)) or text[:0], Needs.ALL),
    "regexReplaceAll": Function(_regex_replace, Needs.ALL),
    "regexReplaceAllLiteral": Function(
        lambda _, p, text, new: text.replace(_pattern(p, text), lambda _: new), Needs.ALL
    ),
    "semverCompare": plain(_semver_compare),
}
