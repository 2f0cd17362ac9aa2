"""`$(( ))`. C's operators are close enough to Python's to borrow its parser."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

from kubelint_net.model.pattern import Pattern

Number = int | None  # None is unknown
_LONGEST, _LARGEST = 200, 2**63
_UPDATE = Pattern(
    r"\s*(?:(\+\+|--)(\w+)|(\w+)\s*(?:(\+\+|--)|([-+*/%]?)=(?!=)(.*)))\s*$", re.DOTALL
)
# Python has no `++`, and binds a comparison more loosely than `&`.
_COMPARISON, _BITWISE = r"(?:[=!]=|(?<![<>])[<>](?![<>]))", r"(?<![&|])[&|^](?![&|])"
_MISREAD = Pattern(
    rf"(?:\+\+|--)[A-Za-z_]|{_COMPARISON}[^()&|]*{_BITWISE}|{_BITWISE}[^()&|]*{_COMPARISON}"
)
_SPELLINGS = (
    ("&&", " and "),
    (r"\|\|", " or "),
    (r"!(\w+)", r"(not \1)"),
    ("!(?!=)", " not "),
    (r"\b10#0*(?=\d)", ""),
)


def _quotient(one: int, other: int) -> int:
    return abs(one) // abs(other) * (1 if (one < 0) == (other < 0) else -1)


_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: _quotient,
    ast.Mod: lambda one, other: one - other * _quotient(one, other),
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
    ast.Invert: operator.invert,
    ast.Pow: lambda one, other: one ** min(other, 64),
    ast.RShift: operator.rshift,
    ast.LShift: lambda one, other: one << min(other, 64),
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.And: lambda *all_of: all(all_of),
    ast.Or: lambda *any_of: any(any_of),
    ast.Not: operator.not_,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


def calculate(
    expression: str, get: Callable[[str], Number], put: Callable[[str, Number], None]
) -> Number:
    """Its `$` expansions are already made. An assignment must be all of a comma's piece."""
    result: Number = None
    for piece in expression.split(","):
        update = _UPDATE.match(piece)
        if not update:
            result = _value(piece, get)
            continue
        name, step = update[2] or update[3], update[1] or update[4]
        before = get(name) if step or update[5] else None
        formula = f"{name}{step[0]}1" if step else f"{update[5] and name}{update[5]}({update[6]})"
        result = _value(formula, get)
        put(name, result)
        result = before if update[4] else result
    return result


def _value(expression: str, get: Callable[[str], Number]) -> Number:
    if len(expression) > _LONGEST or _MISREAD.search(expression):
        return None
    for written, meant in _SPELLINGS:
        expression = re.sub(written, meant, expression)
    try:
        return _evaluate(ast.parse(expression.strip() or "0", mode="eval").body, get)
    except (SyntaxError, ValueError, ZeroDivisionError, KeyError):
        return None


def _evaluate(node: ast.expr, get: Callable[[str], Number]) -> Number:
    kind: ast.AST
    match node:
        case ast.Constant(value=int(value)):
            return value
        case ast.Name(id=name):
            return get(name)
        case ast.BinOp(left, kind, right) | ast.Compare(left, [kind], [right]):
            operands = [left, right]
        case ast.BoolOp(kind, values):
            operands = values
        case ast.UnaryOp(kind, operand):
            operands = [operand]
        case _:
            return None
    numbers = [_evaluate(each, get) for each in operands]
    result = None if None in numbers else int(_OPERATORS[type(kind)](*numbers))
    return result if result is not None and abs(result) < _LARGEST else None
