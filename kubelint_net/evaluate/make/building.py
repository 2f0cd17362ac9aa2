"""Make a target: its prerequisites in order, and then its recipe."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from kubelint_net.evaluate.choices import Guard, Held, UndecidedError
from kubelint_net.evaluate.make.functions import FUNCTIONS, spaced, stem_of, with_stem
from kubelint_net.evaluate.make.lines import logical_lines, without
from kubelint_net.evaluate.make.makefile import Makefile, Rule
from kubelint_net.evaluate.variants import assuming, in_each_variant
from kubelint_net.model.branches import clash
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

RunScript = Callable[[Text, Mapping[str, Held]], object]
_ONLY_TALKS = Pattern(r"(?:#|echo\b)[^>|;&`(]*")


class Build:
    """Every target is taken to be out of date. `reached` are the names of the rules used."""

    def __init__(self, makefile: Makefile, run_script: RunScript) -> None:
        self.reached: set[str] = set()
        self._makefile = makefile
        self._assumptions = makefile.assumptions
        self._run_script = run_script
        self._made: dict[str, list[set[object]]] = {}

    def make(self, target: Text) -> None:
        makefile, assumed = self._makefile, set[object](self._assumptions.branches)
        if any(branches <= assumed for branches in self._made.get(target.value, ())):
            return
        self._made.setdefault(target.value, []).append(assumed)
        makefile.budget.spend(1 + len(makefile.rules) // 50)
        rules = self._rules_for(target)
        self.reached.update(rule.target.value for rule in rules)
        with makefile.budget.nested(), makefile.definitions.scope():
            exported = dict(makefile.exported)
            self._set_variables(target)
            for rule in rules:
                for needed in (*rule.prerequisites, *rule.order_only):
                    self._under(rule.guard, partial(self.make, needed))
            for rule in rules:
                if rule.recipe:
                    with makefile.bound(_automatic(target, rule, rules)):
                        self._under(rule.guard, partial(self._follow, rule.recipe))
            makefile.exported = exported

    def _is_possible(self, guard: Guard) -> bool:
        return not clash(guard, self._assumptions.branches)

    def _under(self, guard: Guard, action: Callable[[], object]) -> None:
        if self._is_possible(guard):
            with assuming(guard, self._assumptions):
                in_each_variant(action, self._assumptions)

    def _rules_for(self, target: Text) -> list[Rule]:
        """That with the recipe comes first. A later recipe replaces an earlier one."""
        known = self._makefile.rules
        rules = [rule for rule in known.get(target.value, ()) if self._is_possible(rule.guard)]
        if "%" in target.value or (rules and rules[0].has_two_colons):
            return rules
        cooking: list[Rule] = []
        for rule in reversed(rules):
            if rule.recipe and not any(set(later.guard) <= set(rule.guard) for later in cooking):
                cooking.append(rule)
        others = [replace(rule, recipe=[]) for rule in rules if rule not in cooking]
        return [*(cooking or self._by_pattern(target)), *others]

    def _by_pattern(self, target: Text) -> list[Rule]:
        """The rule with the shortest stem. One for any name mostly swallows arguments."""
        found = [
            replace(rule, stem=stem, prerequisites=[with_stem(p, stem) for p in rule.prerequisites])
            for pattern, rules in self._makefile.rules.items()
            if "%" in pattern and pattern != "%" and (stem := stem_of(pattern, target))
            for rule in rules[-1:]
            if rule.recipe
        ]
        return sorted(found, key=lambda rule: len(rule.stem or ""))[:1]

    def _set_variables(self, target: Text) -> None:
        makefile = self._makefile
        for pattern in sorted(makefile.target_variables, key=lambda name: "%" not in name):
            if stem_of(pattern, target) is not None:
                for guard, assignment in makefile.target_variables[pattern]:
                    written = assignment._replace(operator=assignment.operator.lstrip(":"))
                    self._under(guard, partial(makefile.assign, written, is_local=True))

    def _follow(self, recipe: list[tuple[Guard, Text]]) -> None:
        if ".ONESHELL" not in self._makefile.rules:
            for guard, line in recipe:
                self._under(guard, partial(self._run, [line]))
            return
        lines = [(guard, line) for guard, line in recipe if self._is_possible(guard)]
        undecided = [b for guard, _ in lines for b in guard if b not in self._assumptions.branches]
        if undecided and self._assumptions.may_fork(has_addresses=False):
            raise UndecidedError([(undecided[0],), (undecided[0].negated,)], has_addresses=False)
        self._run([line for _, line in lines], in_one_shell=True)

    def _run(self, lines: list[Text], *, in_one_shell: bool = False) -> None:
        """A variable may put in several lines, each with its own prefixes."""
        expanded = (self._makefile.expand(without(line, r"(?<=\n)\t")) for line in lines)
        scripts = [
            script
            for text in expanded
            for line in logical_lines(text)
            if (script := without(line, r"^[\s@+-]+")) and not _ONLY_TALKS.fullmatch(script.value)
        ]
        environment = self._makefile.environment() if scripts else {}
        for script in [Text.terminated(scripts, "\n")] if in_one_shell and scripts else scripts:
            self._run_script(script, environment)


def _automatic(target: Text, rule: Rule, rules: list[Rule]) -> dict[str, Text]:
    own = [rule] if rule.has_two_colons else rules
    needed = [word for each in own for word in each.prerequisites]
    unique = spaced({word.value: word for word in needed}.values(), target)
    values = {
        "@": target,
        "*": rule.stem or target[:0],
        "<": spaced(needed[:1], target),
        "+": spaced(needed, target),
        "^": unique,
        "?": unique,
    }
    for sign in "@<":
        values[f"{sign}D"] = spaced(FUNCTIONS["dir"].apply(values[sign]), target)[:-1]
        values[f"{sign}F"] = values[sign].split("/")[-1]
    return values
