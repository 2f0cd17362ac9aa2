"""Find the method that a value answers a call with."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable

from kubelint_net.evaluate.ruby import collections, strings
from kubelint_net.evaluate.ruby.objects import (
    Block,
    Call,
    Methods,
    Native,
    Object,
    equal,
    is_unset,
    is_vague,
    negation,
)
from kubelint_net.evaluate.values import is_gap
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_LOOPS = Pattern(r"each|times|upto|downto|step|map|collect|flat_map")
_TIDYING = ("to_s", "strip", "chomp", "downcase", "upcase", "freeze", "dup")
_LARGEST = 2**130
_ARITHMETIC: dict[str, Callable[[int, int], Object]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "**": lambda base, power: base**power if 0 <= power <= 128 else _LARGEST,
    "<<": lambda number, bits: number << min(bits, 256),
    ">>": operator.rshift,
    "&": operator.and_,
    "|": operator.or_,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def send(receiver: Object, call: Call) -> Object:
    flow = call.ruby.flow
    receiver = flow.settled(receiver, call.place)
    if call.name in _OF_ALL:
        return _OF_ALL[call.name](receiver, call)
    if isinstance(receiver, Native):
        return receiver.send(call)
    if is_gap(receiver):
        return _of_gap(receiver, call)
    if isinstance(receiver, Text):
        return strings.send(receiver, call)
    if isinstance(receiver, list | dict | range):
        return flow.settled(collections.send(receiver, call), call.place)
    if isinstance(receiver, Block) and call.name in ("call", "[]"):
        return receiver(*call.arguments)
    if isinstance(receiver, re.Pattern) and call.name in ("=~", "match", "match?"):
        return send(call.first, call._replace(arguments=[receiver]))
    if any(map(is_gap, call.arguments)):
        return _of_gap(call.unknown(), call)
    if call.name == "to_s" and not call.arguments:
        return call.text(receiver)
    table = _OF_NIL if receiver is None else _OF_INTEGERS if type(receiver) is int else {}
    return table[call.name](receiver, call) if call.name in table else call.unknown()


def _of_gap(unknown: Text, call: Call) -> Object:
    """A loop over it runs once, for what is the same in every turn."""
    if is_unset(unknown) and call.name in _TIDYING:
        return unknown
    if is_unset(unknown) and call.name in ("empty?", "blank?"):
        return True
    result = call.unknown() if is_unset(unknown) or call.name.endswith("?") else unknown
    if call.name in ("+", "<<") and isinstance(call.first, Text):
        return Text.join((result, call.first))
    if call.block and _LOOPS.match(call.name):
        with call.ruby.flow.in_doubt(result):
            call.block(result)
    return result if call.name in _TIDYING or not result.gap else _derived(result, call)


def _derived(unknown: Text, call: Call) -> Text:
    """It has the same reason, but is another value to a test."""
    assert unknown.gap is not None
    return call.place.explained(unknown.gap._replace(variable="")).as_hole()


def _fits(pattern: Object, call: Call) -> Object:
    """As `when` compares."""
    value = call.first
    if isinstance(pattern, re.Pattern):
        return value is not None and not is_unset(value) and send(pattern, call._replace(name="=~"))
    if isinstance(pattern, range):
        return call.unknown() if is_vague(value) else isinstance(value, int) and value in pattern
    return equal(value, pattern)


def _is_a(value: Object, call: Call) -> Object:
    kinds = {"Array": list, "Hash": dict, "String": Text, "Integer": int}
    name = re.findall(r"\w+", call.place.value)[-1]
    if is_gap(value) or isinstance(value, Branch):
        return call.unknown()
    return type(value) is kinds[name]


def _calculate(number: int, call: Call) -> Object:
    if type(call.first) is not int:
        raise TypeError("it is no number")
    result = _ARITHMETIC[call.name](number, call.first)
    return result if abs(result) < _LARGEST else call.unknown()


def _count(numbers: range, call: Call) -> Object:
    return collections.send(numbers, call._replace(name="each", arguments=[]))


_OF_ALL: Methods = {
    "==": lambda value, call: equal(value, call.first),
    "eql?": lambda value, call: equal(value, call.first),
    "!=": lambda value, call: negation(equal(value, call.first)),
    "===": _fits,
    "!~": lambda value, call: negation(send(value, call._replace(name="=~"))),
    "nil?": lambda value, _: equal(value, None),
    "freeze": lambda value, _: value,
    "is_a?": _is_a,
    "kind_of?": _is_a,
}
_OF_NIL: Methods = {"to_i": lambda *_: 0, "to_a": lambda *_: [], "to_h": lambda *_: {}}
_OF_INTEGERS: Methods = {
    **dict.fromkeys(_ARITHMETIC, _calculate),
    "-@": lambda number, _: -number,
    "to_i": lambda number, _: number,
    "abs": lambda number, _: abs(number),
    "succ": lambda number, _: number + 1,
    "next": lambda number, _: number + 1,
    "pred": lambda number, _: number - 1,
    "even?": lambda number, _: number % 2 == 0,
    "odd?": lambda number, _: number % 2 == 1,
    "zero?": lambda number, _: number == 0,
    "positive?": lambda number, _: number > 0,
    "between?": lambda number, call: call.first <= number <= call.arguments[1],
    "times": lambda number, call: _count(range(number), call),
    "upto": lambda number, call: _count(range(number, call.first + 1), call),
    "downto": lambda number, call: _count(range(number, call.first - 1, -1), call),
}
