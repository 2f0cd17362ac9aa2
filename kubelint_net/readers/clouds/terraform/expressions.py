"""Evaluate an expression within a module."""

from __future__ import annotations

import re
from typing import Protocol

from kubelint_net.readers.clouds.terraform.functions import FUNCTIONS
from kubelint_net.readers.clouds.terraform.values import (
    LONGEST_TEXT,
    UNKNOWN,
    Map,
    Value,
    Work,
    is_true,
    literal,
)
from kubelint_net.syntax.envfile import unescape
from kubelint_net.syntax.hcl import Expression
from kubelint_net.syntax.text import HOLE, Text

_DEEPEST = 100
_WRAPPERS = (
    "expression",
    "collection_value",
    "literal_value",
    "operation",
    "template_expr",
    "for_expr",
)


class Names(Protocol):
    """What a module gives an expression."""

    work: Work

    def name(self, root: str, path: list[str]) -> tuple[Value, int]:
        """The value of `root.path...`, and how many steps of the path that took."""

    def member(self, value: Value, name: str) -> Value: ...

    def settled(self, value: Value) -> Value:
        """A reference's own value, where the files give it."""

    def file(self, path: Value, variables: Value) -> Value: ...


class Evaluator:
    """`bound` holds the variables of `for` expressions and `dynamic` blocks."""

    def __init__(self, names: Names, bound: dict[str, Value] | None = None) -> None:
        self.names = names
        self.bound = bound or {}

    def binding(self, more: dict[str, Value]) -> Evaluator:
        return Evaluator(self.names, self.bound | more)

    def __call__(self, syntax: Expression) -> Value:
        work = self.names.work
        if work.depth > _DEEPEST or not work.takes_steps(1):
            return UNKNOWN
        work.depth += 1
        try:
            is_wrapper = syntax.kind in _WRAPPERS
            handler = getattr(self, f"_{syntax.kind}", lambda _: UNKNOWN)
            return self._chain(syntax.parts) if is_wrapper else handler(syntax)
        finally:
            work.depth -= 1

    def _chain(self, parts: list[Expression]) -> Value:
        """A term and the attributes and indexes after it."""
        if not parts:
            return UNKNOWN
        first, *steps = parts
        path = [self._step(step) for step in steps]
        if first.kind != "variable_expr":
            value = self(first)
        elif first.text.value in self.bound:
            value = self.bound[first.text.value]
        else:
            value, taken = self.names.name(first.text.value, path)
            path = path[taken:]
        for name in path:
            value = self.names.member(value, name)
        return self.names.work.granted(value) if first.kind == "variable_expr" else value

    def _step(self, step: Expression) -> str:
        inner = step.parts[0] if step.parts else step
        if inner.kind == "new_index":
            return literal(self(inner.parts[0])) or HOLE
        return step.text.value.rpartition(".")[2] if step.kind != "splat" or inner.parts else HOLE

    def _numeric_lit(self, syntax: Expression) -> Value:
        return syntax.text

    def _bool_lit(self, syntax: Expression) -> Value:
        return syntax.text.value == "true"

    def _null_lit(self, syntax: Expression) -> Value:
        return None

    def _string_lit(self, syntax: Expression) -> Value:
        return _unescaped(syntax.text[1:-1])

    def _quoted_template(self, syntax: Expression) -> Value:
        parts = syntax.parts
        if len(parts) == 1 and parts[0].kind == "template_interpolation":  # Terraform 0.11's style
            return self._chain(parts[0].parts[-1:])
        return self._filled(
            syntax, syntax.node.start_byte + 1, syntax.node.end_byte - 1, escapes=True
        )

    def _heredoc_template(self, syntax: Expression) -> Value:
        source, node = syntax.source.value, syntax.node
        start = source.find("\n", node.start_byte) + 1
        body = self._filled(syntax, start, source.rfind("\n", 0, node.end_byte) + 1, escapes=False)
        return body.dedented() if syntax.text.value.startswith("<<-") else body

    def _filled(self, syntax: Expression, cursor: int, end: int, *, escapes: bool) -> Text:
        pieces: list[Text] = []
        for part in syntax.parts:
            if part.kind in ("template_interpolation", "template_directive"):
                inner = [each for each in part.parts if each.kind == "expression"]
                value = self.names.settled(self._chain(inner))
                written = syntax.source[cursor : part.node.start_byte]
                is_short = isinstance(value, Text) and len(value) < LONGEST_TEXT
                # A directive stays as it is: its words still show what may be there.
                unknown = part.text.as_hole() if inner else part.text
                pieces += (
                    _unescaped(written) if escapes else written,
                    value if is_short else unknown,
                )
                cursor = part.node.end_byte
        last = syntax.source[cursor:end]
        return Text.join((*pieces, _unescaped(last) if escapes else last))

    def _tuple(self, syntax: Expression) -> Value:
        return [self(part) for part in syntax.parts]

    def _object(self, syntax: Expression) -> Value:
        entries = {}
        for key, value in (element.parts[:2] for element in syntax.parts):
            is_word = re.fullmatch(r"[A-Za-z_][\w-]*", key.text.value)
            name = key.text if is_word else self._text(key)
            entries[name.value] = (name, self(value))
        return Map(entries)

    def _text(self, syntax: Expression) -> Text:
        value = self.names.settled(self(syntax))
        return value if isinstance(value, Text) else syntax.text.as_hole()

    def _conditional(self, syntax: Expression) -> Value:
        test, yes, no = syntax.parts[:3]
        holds = is_true(self(test))
        return UNKNOWN if holds is None else self(yes if holds else no)

    def _function_call(self, syntax: Expression) -> Value:
        name = syntax.parts[0].text.value
        written = syntax.parts[1].parts if syntax.parts[1:] else []
        arguments = [self(part) for part in written if part.kind == "expression"]
        if any(part.kind == "ellipsis" for part in written):
            return UNKNOWN
        if name in ("file", "filebase64", "templatefile") and arguments:
            return self.names.file(arguments[0], arguments[1] if arguments[1:] else None)
        if name not in ("concat", "flatten", "list", "toset", "tolist", "compact", "distinct"):
            arguments = [self.names.settled(argument) for argument in arguments]
        try:
            return FUNCTIONS[name](syntax.text, *arguments)
        except (LookupError, TypeError, ValueError):
            return UNKNOWN


def _unescaped(text: Text) -> Text:
    return unescape(text.replace(r"(?<!\\)\\n", lambda m: text.group(m).standing_for("\n")), '"\\')
