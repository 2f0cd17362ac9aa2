"""An expression's syntax as terms.

The grammar nests chained conditionals and the steps after an operand wrongly, so it only supplies
the operands, and the operators are ranked here.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from tree_sitter import Node

from kubelint_net.syntax.hcl import Expression
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

_RANKS = {
    sign: rank
    for rank, signs in enumerate(("||", "&&", "== !=", "< <= > >=", "+ -", "* / %"))
    for sign in signs.split()
}
_FLAT = frozenset(
    (
        *("expression", "operation", "binary_operation", "unary_operation", "conditional"),
        *("collection_value", "literal_value", "template_expr", "for_expr", "index", "splat"),
    )
)
_STEPS = ("get_attr", "new_index", "legacy_index", "attr_splat", "full_splat")


class Term(NamedTuple):
    """`kind` names the method of the evaluator that takes the `operands`."""

    kind: str
    place: Text
    operands: tuple[Any, ...] = ()


class Loop(NamedTuple):
    names: list[str]
    collection: Term
    condition: Term | None = None


def term_of(syntax: Expression) -> Term:
    """For an attribute, which every instance and environment asks for."""
    return _term(syntax.source, syntax.node)


@remembered
def _term(source: Text, node: Node) -> Term:
    return parse(Expression(node, source))


def parse(syntax: Expression) -> Term:
    return _Ranking(syntax).conditional()


def _tokens(syntax: Expression) -> Iterator[Expression]:
    for node in syntax.node.children:
        if node.type in _FLAT:
            yield from _tokens(Expression(node, syntax.source))
        elif node.type != "comment":
            yield Expression(node, syntax.source)


class _Ranking:
    def __init__(self, syntax: Expression) -> None:
        self._place = syntax.text
        self._tokens = deque(_tokens(syntax))

    @property
    def _next(self) -> str:
        return self._tokens[0].kind if self._tokens else ""

    def conditional(self) -> Term:
        test = self._binary(0)
        if self._next != "?":
            return test
        self._tokens.popleft()
        then = self.conditional()
        self._tokens.popleft()
        return Term("conditional", self._place, (test, then, self.conditional()))

    def _binary(self, lowest: int) -> Term:
        left = self._unary()
        while _RANKS.get(sign := self._next, -1) >= lowest:
            self._tokens.popleft()
            left = Term("binary", self._place, (sign, left, self._binary(_RANKS[sign] + 1)))
        return left

    def _unary(self) -> Term:
        first = self._tokens.popleft()
        if first.kind in ("!", "-"):
            return Term("unary", self._place, (first.kind, self._unary()))
        if first.kind == "(":
            term, last = self.conditional(), self._tokens.popleft()
        else:
            term, last = _operand(first), first
        steps: list[Term] = []
        while self._next in _STEPS:
            last = self._tokens.popleft()
            steps += _steps(last)
        place = first.source[first.node.start_byte : last.node.end_byte]
        return Term("path", place, (term, steps)) if steps else term


def _steps(syntax: Expression) -> Iterator[Term]:
    """The old splat takes only the attributes after it, and the new one all that follows."""
    if syntax.kind.endswith("_splat"):
        inner = [step for each in _tokens(syntax) if each.kind in _STEPS for step in _steps(each)]
        is_old = syntax.kind == "attr_splat"
        indexes = (i for i, step in enumerate(inner) if is_old and step.kind != "constant")
        end = next(indexes, len(inner))
        yield Term("splat", syntax.text, (inner[:end] if is_old else None,))
        yield from inner[end:] if is_old else inner
    elif syntax.kind == "new_index":
        yield Term("index", syntax.text, (parse(syntax.parts[0]),))
    else:
        name = syntax.text.strip(". \t\r\n")
        yield Term("constant", name, (name,))


def _operand(syntax: Expression) -> Term:
    text, parts = syntax.text, syntax.parts
    match syntax.kind:
        case "numeric_lit":
            is_whole = re.fullmatch("[0-9]{1,40}", text.value)
            return Term("constant", text, (int(text.value) if is_whole else text,))
        case "bool_lit" | "null_lit":
            return Term("constant", text, ({"true": True, "false": False}.get(text.value),))
        case "string_lit" | "quoted_template" | "heredoc_template":
            from kubelint_net.evaluate.hcl.templates import parse_string

            return parse_string(text)
        case "variable_expr":
            return Term("variable", text)
        case "tuple":
            return Term("tuple", text, tuple(map(parse, parts)))
        case "object":
            return Term("object", text, tuple(map(_entry, parts)))
        case "function_call":
            given = parts[-1].parts if parts[-1].kind == "function_arguments" else []
            arguments = [parse(each) for each in given if each.kind == "expression"]
            is_spread = len(arguments) < len(given)
            return Term("call", text, (text.value.partition("(")[0].strip(), arguments, is_spread))
        case "for_tuple_expr" | "for_object_expr":
            return _for(syntax)
    return Term("unsupported", text)


def _entry(syntax: Expression) -> tuple[Term, Term]:
    key, value = syntax.parts[:2]
    is_word = re.fullmatch(r"[^\W\d][\w-]*", key.text.value)
    return Term("constant", key.text, (key.text,)) if is_word else parse(key), parse(value)


def _for(syntax: Expression) -> Term:
    head, *rest = syntax.parts
    *names, collection = head.parts
    condition = next((parse(each.parts[0]) for each in rest if each.kind == "for_cond"), None)
    loop = Loop([name.text.value for name in names], parse(collection), condition)
    results = [parse(each) for each in rest if each.kind == "expression"]
    if syntax.kind == "for_tuple_expr":
        return Term("for_list", syntax.text, (loop, *results))
    groups = any(each.kind == "ellipsis" for each in rest)
    return Term("for_map", syntax.text, (loop, *results, groups))
