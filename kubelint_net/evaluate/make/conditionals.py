"""`ifeq`, `ifdef` and their like: true, false, or the branch in which they would be true."""

from __future__ import annotations

import re
from functools import partial

from kubelint_net.evaluate.make.lines import arguments, closing, without
from kubelint_net.evaluate.make.references import Expander
from kubelint_net.evaluate.shell.conditions import negated
from kubelint_net.evaluate.shell.state import Status
from kubelint_net.evaluate.values import is_gap
from kubelint_net.evaluate.variants import assuming, in_each_variant
from kubelint_net.model.branches import Branch, clash
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_TEST = Pattern(r"if(n?)(eq|def)(?![^\s(])\s*")
_QUOTED = Pattern(r"""(["'])(.*?)\1\s+(["'])(.*?)\3""")


class Conditionals:
    """Those that are open, each with the outcomes of its tests. An `else` is one that holds."""

    def __init__(self, make: Expander) -> None:
        self._make = make
        self._open: list[list[Status]] = []

    @property
    def guard(self) -> tuple[Branch, ...] | None:
        """None where lines are skipped."""
        needed = [s for tests in self._open for s in (*map(negated, tests[:-1]), tests[-1])]
        branches = tuple(each for each in needed if isinstance(each, Branch))
        is_dead = False in needed or clash(branches, (*branches, *self._make.assumptions.branches))
        return None if is_dead else branches

    def takes(self, line: Text) -> bool:
        if _TEST.match(line.value):
            self._open.append([])
        elif self._open and re.match(r"else(?!\S)", line.value):
            line = line[len("else") :].strip()
        elif self._open and line.value.split()[:1] == ["endif"]:
            self._open.pop()
            return True
        else:
            return False
        self._make.budget.spend(sum(map(len, self._open)))
        self._open[-1].append(True)
        if (test := _TEST.match(line.value)) and (guard := self.guard) is not None:
            with assuming(guard, self._make.assumptions):
                status = self._outcome(test[2], line[test.end() :].strip())
            self._open[-1][-1] = negated(status) if test[1] else status
        return True

    def _outcome(self, kind: str, operands: Text) -> Status:
        test = partial(self._equal if kind == "eq" else self._defined, operands)
        outcomes = in_each_variant(test, self._make.assumptions)
        if len({status for _, status in outcomes}) == 1:
            return outcomes[0][1]
        holding = [guard for guard, status in outcomes if status is not False]
        is_plain = len(holding) == 1 and len(set(holding[0])) == 1
        return holding[0][0] if is_plain else Branch(operands.value)

    def _defined(self, written: Text) -> Status:
        name = self._make.expand(written).value.strip()
        definition = self._make.definitions.current(name)
        is_blank_fallback = definition and definition.is_fallback and not definition.text
        if definition is None or is_gap(definition.text) or is_blank_fallback:
            return bool(self._make.host.supplied(name)) or Branch(name).negated
        return bool(definition.text)

    def _equal(self, written: Text) -> Status:
        if quoted := _QUOTED.match(written.value):
            sides = [written.group(quoted, 2), written.group(quoted, 4)]
        else:
            is_bracketed = written.value.startswith("(")
            sides = arguments(written[1 : closing(written.value, 0)], 2) if is_bracketed else []
            if len(sides) != 2:
                return Branch(written.value)
            sides = [without(sides[0], r"(?<!\s)\s+$"), without(sides[1], r"^\s+")]
        known, other = sorted(map(self._make.expand, sides), key=lambda side: side.has_hole)
        if not other.has_hole:
            return known.value == other.value
        if not known and not is_gap(other.strip()):
            return False
        if is_gap(other) and other.gap and other.gap.is_input and not known.has_hole:
            return Branch(other.gap.variable, known.value)
        if known.has_hole:
            return Branch(written.value)
        return Branch(next(side.value for side in sides if side.value != known.value), known.value)
