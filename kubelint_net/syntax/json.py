"""Strict JSON as located trees. A hole may stand for a value."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.limits import MAX_VALUES, too_deep, too_many_values
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.tree import MAX_DEPTH, Document, Mapping, Node, Scalar, Sequence
from kubelint_net.syntax.typography import find_typography

_PLAIN_STRING = r'"(?:\\.|[^"\\\n])*+"?'
_TOKEN = Pattern(r'"(?:[^"\\\n]|\\.)*+"|[{}\[\]:,]|[^ \t\r\n{}\[\]:,]+')
_LITERAL = Pattern(rf"true|false|null|-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|.*{HOLE}.*", re.ASCII)


def parse_json(source: Document | Text) -> Node:
    parser = _Parser(source if isinstance(source, Document) else Document(source))
    root = parser.value(0)
    if parser.token:
        raise parser.unexpected("the end of the text")
    return root


class _Parser:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.tokens = _TOKEN.finditer(document.text.value)
        self.token, self.start, self.end = "", 0, 0
        self.values = 0
        self.advance()

    def advance(self) -> None:
        self.previous = (self.start, self.end)
        match = next(self.tokens, None)
        self.token = match[0] if match else ""
        if match:
            self.start, self.end = match.span()

    def value(self, depth: int) -> Node:
        if depth >= MAX_DEPTH:
            raise too_deep(self.here())
        self.values += 1
        if self.values > MAX_VALUES:
            raise too_many_values(self.here())
        if self.token == "{":
            mapping = Mapping(self.document, self.start)
            for _ in self.members("}"):
                key = self.string("a key in double quotes")
                self.take(":")
                mapping.put(key, self.value(depth + 1))
            return mapping
        if self.token == "[":
            sequence = Sequence(self.document, self.start)
            sequence.children = [self.value(depth + 1) for _ in self.members("]")]
            return sequence
        if not self.token.startswith('"') and _LITERAL.fullmatch(self.token):
            literal = Scalar(self.document, self.start, self.end, self.token)
            self.advance()
            return literal
        return self.string("a value; text needs double quotes")

    def members(self, closer: str) -> Iterator[None]:
        """Stop before each member, and take the punctuation between them."""
        self.advance()
        while self.token != closer:
            yield
            if self.token != closer:
                self.take(",", f"`,` or `{closer}`")
                if self.token == closer:
                    comma = self.document.text[slice(*self.previous)]
                    message = f"invalid JSON: a comma before `{closer}`"
                    raise MalformedError("syntax-error", comma.at, message, "remove the comma")
        self.advance()

    def string(self, expected: str) -> Scalar:
        try:
            value = json.loads(self.token, strict=False) if self.token[:1] == '"' else None
        except ValueError:
            raise self.unexpected("a closed string with valid escapes") from None
        if not isinstance(value, str):
            raise self.unexpected(expected)
        scalar = Scalar(self.document, self.start, self.end, value, '"')
        self.advance()
        return scalar

    def take(self, token: str, expected: str = "") -> None:
        if self.token != token:
            raise self.unexpected(expected or f"`{token}`")
        self.advance()

    def here(self) -> Text:
        return self.document.text[self.start : self.end]

    def unexpected(self, expected: str) -> MalformedError:
        if found := find_typography(self.here()):
            # Parsing ends at the first, but only a fix of them all gives JSON.
            text = self.document.text
            outside = text.replace(_PLAIN_STRING, lambda string: text.group(string)[:0])
            everywhere = find_typography(outside) or found
            return MalformedError.of(found.fixed_by(*everywhere.violation.fix))
        is_comment = self.token.startswith(("#", "//", "/*"))
        hint = "JSON has no comments: remove this one" if is_comment else ""
        message = f"invalid JSON: expected {expected}"
        return MalformedError("syntax-error", self.here().at, message, hint)
