"""One CEL expression of a policy: checked when it is loaded, and run with a bounded cost."""

from __future__ import annotations

import math
import re
from functools import cache
from typing import Any

from cel_expr_python import cel

from kubelint_net.policy.team import fields, network_functions
from kubelint_net.policy.validation import refusal
from kubelint_net.syntax.text import Text

_LONGEST = 2000
_MOST_GROWTH = 1000
_LITERALS = {
    **dict.fromkeys(("cidr", "containsCIDR", "overlaps"), network_functions.block),
    **dict.fromkeys(("ip", "containsIP"), network_functions.address),
}


class EvaluationError(Exception):
    """`place` is the expression in its policy file."""

    def __init__(self, place: Text, cause: str) -> None:
        super().__init__(_without_status(cause))
        self.place = place


@cache
def _environment(*, has_item: bool) -> cel.Env:
    variables = {"cluster": cel.Type.Map(cel.Type.STRING, cel.Type.DYN)}
    variables |= {"item": cel.Type.DYN} if has_item else {}
    return cel.NewEnv(variables=variables, functions=network_functions.declarations())


class Expression:
    """`items` is the policy's `for-each`, if this may use `item`. `gives` is bool, list or any."""

    def __init__(self, text: Text, gives: type = object, items: Expression | None = None) -> None:
        self.text = text
        self.tokens = fields.tokens_of(text.value)
        self._gives = gives
        if len(text) > _LONGEST or _growth(self.tokens) > _MOST_GROWTH:
            raise refusal(text, "this expression is too costly: split it or shorten it")
        try:
            self._compiled = _environment(has_item=bool(items)).compile(text.value)
        except RuntimeError as error:
            raise _compile_error(text, str(error)) from None
        kind = self._compiled.return_type().name().partition("<")[0].lower()
        if gives is not object and kind not in ("dyn", gives.__name__):
            raise refusal(text, f"this must give a {gives.__name__}, and gives {kind}")
        section = fields.section_of(items.tokens) if items else None
        for mistake in (*fields.mistakes(self.tokens, section), *_bad_literals(self.tokens)):
            raise refusal(text, mistake)

    def value(self, variables: dict[str, Any]) -> Any:
        used = {name: value for name, value in variables.items() if name in self.tokens}
        try:
            result = self._compiled.eval(data=used)
        except RuntimeError as error:
            raise EvaluationError(self.text, str(error)) from None
        value = result.plain_value()
        if result.type() == cel.Type.ERROR:
            raise EvaluationError(self.text, str(value))
        if not isinstance(value, self._gives):
            raise EvaluationError(self.text, f"it gave no {self._gives.__name__}")
        return value


def _growth(tokens: list[str]) -> int:
    """The library bounds the iterations, but each `map` in a chain could still double a value."""
    factors = []
    for index in (i for i, token in enumerate(tokens[:-2]) if token == "map"):
        depth, uses = 0, -1
        for token in tokens[index + 1 :]:
            depth += (token == "(") - (token == ")")
            uses += token == tokens[index + 2]
            if not depth:
                break
        factors.append(max(uses, 2))
    return math.prod(factors)


def _bad_literals(tokens: list[str]) -> list[str]:
    found = []
    for name, _, literal, end in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        if end != ")" or not re.fullmatch(fields.STRING, literal):
            continue
        try:
            if name in _LITERALS:
                _LITERALS[name](literal[1:-1])
        except ValueError as error:
            found.append(str(error))
        if name == "matches":
            trial = _environment(has_item=False).compile(f'"".matches({literal})').eval(data={})
            is_bad = trial.type() == cel.Type.ERROR
            found += [_without_status(str(trial.plain_value()))] if is_bad else []
    return found


def _compile_error(text: Text, report: str) -> Exception:
    found = re.search(r"<input>:(\d+):(\d+): (.*)", report)
    if not found:
        return refusal(text, _without_status(report))
    lines = text.value.split("\n")[: int(found[1]) - 1]
    start = min(sum(len(line) + 1 for line in lines) + int(found[2]) - 1, len(text) - 1)
    cause = _without_status(found[3]).replace(" (in container '')", "")
    return refusal(text[max(start, 0) :], cause.replace("bytes", "ip or cidr"))


def _without_status(report: str) -> str:
    return re.sub(r"^[A-Z_]+: | \[[A-Z_]+\]$", "", report.partition("\n")[0])
