"""Hold an expression's field names to the map's schema.

CEL sees the model as untyped maps, so it would miss a slip in a branch that is not taken, in a
filter over an empty list, or inside `has`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import did_you_mean
from kubelint_net.syntax.schema import load_schema

_Fields = dict[str, Any]
_Bound = dict[str, str | None]  # the section whose row, or rows, a variable holds
_GLOBAL: _Bound = {"cluster": "cluster", "clusters": "cluster"}
STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_TOKEN = Pattern(rf"//.*|{STRING}|[A-Za-z_]\w*|\d[\w.]*|[=!]=|\S")
MACROS = ("all", "exists", "exists_one", "filter", "map")


def token_matches(source: str) -> list[re.Match[str]]:
    return [match for match in _TOKEN.finditer(source) if not match[0].startswith("//")]


def tokens_of(source: str) -> list[str]:
    return [match[0] for match in token_matches(source)]


def _fields(schema: dict[str, Any]) -> _Fields:
    """A list has the fields of its items."""
    found: _Fields = _fields(schema["items"]) if "items" in schema else {}
    if "$ref" in schema:
        found |= _fields(load_schema("map")["$defs"][schema["$ref"].rpartition("/")[2]])
    return found | dict(schema.get("properties", {}))


@cache
def _sections() -> dict[str, _Fields]:
    cluster = _fields({"$ref": "cluster"})
    return {"cluster": cluster} | {name: _fields(schema) for name, schema in cluster.items()}


def section_of(tokens: list[str], bound: _Bound = _GLOBAL) -> str | None:
    """The section whose rows an expression gives: `cluster.nodes`, with or without filters."""
    rest = ["", "", "", "", *tokens]
    while rest[-1] == ")" and rest[(start := _opening(rest)) - 2 : start] == [".", "filter"]:
        rest = rest[: start - 2]
    if rest[-2] != ".":
        return bound.get("clusters") if rest[-1] == "clusters" else None
    is_section = rest[-4] != "." and bound.get(rest[-3]) == "cluster" and rest[-1] in _sections()
    return rest[-1] if is_section else None


def _opening(tokens: list[str]) -> int:
    depth = 0
    for index in reversed(range(len(tokens))):
        depth += (tokens[index] == ")") - (tokens[index] == "(")
        if not depth:
            return index
    return 0


def mistakes(tokens: list[str], item_section: str | None) -> Iterator[str]:
    sections = _sections()
    anything: _Fields = {name: {} for fields in sections.values() for name in fields}
    anything |= {tokens[i - 1][1:-1]: {} for i, token in enumerate(tokens) if token == ":"}
    bound = _GLOBAL | {"item": item_section}
    padded = [*tokens, "", "", "", ""]
    for index, token in enumerate(tokens):
        name, after = padded[index + 1], padded[index + 2 : index + 5]
        if token == "." and name in MACROS and after[0] == "(":
            bound[after[1]] = section_of(tokens[:index], bound)
        is_key = token == "[" and _is_string(name) and re.fullmatch(r"\w+", padded[index - 1])
        if is_key and padded[index - 1] != "in":
            name, after = name[1:-1], after[1:]
        elif token != "." or after[0] == "(":
            continue
        is_field = padded[index - 2] == "."
        owner = section_of(tokens[:index], bound) if is_field else bound.get(padded[index - 1])
        fields = sections[owner] if owner else anything
        if name not in fields:
            listed = f"; the fields are {', '.join(fields)}" if owner and fields else ""
            hint = did_you_mean(name, fields) or listed
            yield f"there is no field `{name}` in {owner or 'the model'}{hint}"
        else:
            yield from _wrong_word(name, fields[name], padded[max(index - 3, 0) : index - 1], after)


def _wrong_word(name: str, schema: _Fields, before: list[str], after: list[str]) -> Iterator[str]:
    """`r.role == "pods"` is never true, so the policy would never fire."""
    if after[0] in ("==", "!="):
        word, choices = after[1], schema.get("enum")
    else:
        word = before[0] if before[1:] == ["in"] else ""
        choices = schema.get("items", {}).get("enum")
    if choices and _is_string(word) and word[1:-1] not in choices:
        yield f"`{name}` is never {word}; it is one of {', '.join(filter(None, choices))}"


def _is_string(token: str) -> bool:
    return token.startswith(('"', "'"))
