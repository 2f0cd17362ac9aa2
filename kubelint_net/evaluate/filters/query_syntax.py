"""Parse the language that jq and yq share."""

from __future__ import annotations

import re
from typing import Any

from kubelint_net.evaluate.filters import UnsupportedError
from kubelint_net.evaluate.filters.sed_script import unescaped
from kubelint_net.evaluate.structures import JSON_LITERAL, Bare
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import HOLE, Text

# The name of an operator or a form, and then its parts.
Query = tuple[Any, ...]
SAME: Query = (".",)
ASSIGNMENTS = ("=", "|=", "+=", "*=")
_LEVELS = ("|", ",", "//", " ".join(ASSIGNMENTS), "or", "and", "== != < <= > >=", "+ -", "*")
_RANKS = {name: rank for rank, names in enumerate(_LEVELS) for name in names.split()}
_INSERT = r"\\\(((?:[^()]|\([^()]*+\))*+)\)"
_TOKEN = Pattern(
    rf'#.*|\.?"(?:{_INSERT}|\\.|[^"\\])*+"|\.[A-Za-z_{HOLE}][\w{HOLE}]*(?:-\w+)*|\.\.'
    rf"|[0-9]+(?:\.[0-9]+)?|[$@]?[\w{HOLE}]+|//|[|+*=!<>]=|\S"
)


def parse_query(text: Text) -> Query:
    parser = _Parser(text)
    query = parser.expression() if parser.tokens else SAME
    if parser.tokens:
        raise UnsupportedError
    return query


class _Parser:
    def __init__(self, text: Text) -> None:
        self.tokens = [token for token in text.find_all(_TOKEN) if token.value[0] != "#"][::-1]

    @property
    def ahead(self) -> str:
        return self.tokens[-1].value if self.tokens else ""

    def take(self, expected: str = "") -> Text:
        if not self.tokens or expected not in ("", self.ahead):
            raise UnsupportedError
        return self.tokens.pop()

    def skip(self, token: str) -> bool:
        return self.ahead == token and bool(self.take())

    def closed(self, closer: str) -> Query:
        query = self.expression()
        self.take(closer)
        return query

    def expression(self, rank: int = 0) -> Query:
        left = self.steps(self.primary())
        if self.skip("as"):
            name = self.take().value
            self.take("|")
            return "as", left, name, self.expression()
        while _RANKS.get(self.ahead, -1) >= rank:
            operator = self.take().value
            left = operator, left, self.expression(_RANKS[operator] + 1)
        return left

    def steps(self, query: Query) -> Query:
        while self.ahead[:1] in (".", "[", "?") and self.ahead != "..":
            token = self.take()
            if token.value == "[":
                query = ("each", query) if self.skip("]") else ("at", query, self.closed("]"))
            elif token.value == "?":
                query = "try", query
            elif token.value != ".":
                query = "at", query, _string(token[1:])
        return query

    def primary(self) -> Query:
        if self.ahead[:1] == "." and self.ahead != "..":
            return SAME
        token = self.take()
        match token.value:
            case "(":
                return self.closed(")")
            case "[":
                return ("value", []) if self.skip("]") else ("list", self.closed("]"))
            case "{":
                return self.mapping()
            case "if":
                return self.condition()
            case "-" if self.ahead.isdigit():
                return "value", Bare(Text.join((token, self.take())))
            case word if JSON_LITERAL.fullmatch(word):
                return "value", None if word == "null" else Bare(token)
            case word if word[0] == '"' or HOLE in word:
                return _string(token)
        arguments = []
        if self.skip("("):
            arguments.append(self.expression())
            while self.skip(";"):
                arguments.append(self.expression())
            self.take(")")
        return "call", token, *arguments

    def condition(self) -> Query:
        test, then = self.closed("then"), self.expression()
        if self.skip("elif"):
            return "if", test, then, self.condition()
        otherwise = self.expression() if self.skip("else") else SAME
        self.take("end")
        return "if", test, then, otherwise

    def mapping(self) -> Query:
        query: Query = ("value", {})
        while not self.skip("}"):
            if self.ahead[:1] in ("(", "$", "."):
                key = self.steps(self.primary())
            else:
                key = _string(self.take())
            value = self.expression(_RANKS["//"]) if self.skip(":") else ("at", SAME, key)
            query = "+", query, ("entry", key, value)
            self.skip(",")
        return query


def _string(token: Text) -> Query:
    """A name, or a string in quotes, which may hold expressions."""
    if token.value[0] != '"':
        return "value", token
    inner, cursor = token[1:-1], 0
    parts: list[Query] = []
    for found in re.finditer(rf"{_INSERT}|\\.", inner.value):
        if found[1] is not None:
            inserted = (
                "|",
                parse_query(inner.group(found, 1)),
                ("call", token.standing_for("@text")),
            )
            parts += (("value", unescaped(inner[cursor : found.start()])), inserted)
            cursor = found.end()
    query: Query = ("value", unescaped(inner[cursor:]))
    for part in reversed(parts):
        query = "+", part, query
    return query
