"""Read a Makefile, and those that it includes, into variables and rules."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial

from kubelint_net.evaluate.budget import Budget
from kubelint_net.evaluate.choices import Assumptions, Choice, Guard, Held
from kubelint_net.evaluate.make import lines
from kubelint_net.evaluate.make.conditionals import Conditionals
from kubelint_net.evaluate.make.definitions import Definition, Rank, literal
from kubelint_net.evaluate.make.functions import spaced, stem_of, with_stem, words
from kubelint_net.evaluate.make.lines import Assignment
from kubelint_net.evaluate.make.references import Expander, Host
from kubelint_net.evaluate.values import is_gap
from kubelint_net.evaluate.variants import assuming, in_each_variant
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_DEFINE = Pattern(r"define\s+(?![:?+!]*=)(.+?)\s*([:?+!]*=)?$")


@dataclass(eq=False)
class Rule:
    """A rule may stand in a conditional, and so may each line of its recipe."""

    target: Text
    prerequisites: list[Text]
    order_only: list[Text]
    guard: Guard
    has_two_colons: bool
    stem: Text | None = None
    recipe: list[tuple[Guard, Text]] = field(default_factory=list)


class Makefile(Expander):
    def __init__(self, host: Host, budget: Budget, assumptions: Assumptions) -> None:
        super().__init__(host, budget, assumptions)
        self.rules: dict[str, list[Rule]] = {}
        # By target or pattern.
        self.target_variables: dict[str, list[tuple[Guard, Assignment]]] = {}
        self.exported: dict[str, bool] = {}
        self.exports_all = False

    def read_file(self, path: Text, text: Text) -> None:
        listed = self.definitions.possible("MAKEFILE_LIST")
        paths = spaced([*(each.text for each in listed[:1]), path], path)
        self.definitions.put("MAKEFILE_LIST", Definition(paths))
        with self.budget.nested():
            self.read(text)

    def read(self, text: Text) -> None:
        conditionals, rest = Conditionals(self), iter(lines.logical_lines(text))
        open_rules: list[Rule] | None = None
        for written in rest:
            self.budget.spend()
            guard = conditionals.guard
            if written.value.startswith("\t") and open_rules is not None:
                for rule in open_rules if guard is not None else ():
                    rule.recipe.append((guard or (), written[1:]))
                continue
            line = lines.code_of(written)
            assignment = _definition(line, rest) or lines.assignment_in(line)
            if not line or (not assignment and conditionals.takes(line)) or guard is None:
                continue
            action = partial(self.assign, assignment) if assignment else partial(self._line, line)
            with assuming(guard, self.assumptions):
                made = [rules for _, rules in in_each_variant(action, self.assumptions)]
            is_rule = any(rules is not None for rules in made)
            open_rules = [rule for rules in made for rule in rules or ()] if is_rule else None

    def assign(
        self, assignment: Assignment, rank: Rank = Rank.FILE, is_local: bool = False
    ) -> None:
        name, operator = self.expand(assignment.name).value.strip(), assignment.operator
        rank = Rank.OVERRIDE if "override" in assignment.modifiers else rank
        if "export" in assignment.modifiers:
            self.exported[name] = True
        possible = self.definitions.possible(name)
        # Only the command line outranks a target's variable.
        rivals = (each.rank for each in possible if not is_local or each.rank is Rank.COMMAND_LINE)
        if any(other > rank for other in rivals):
            self.host.pass_over(assignment.value)
            return
        old = self.definitions.current(name) if operator in ("?=", "+=") else None
        if operator == "?=" and old and not _is_input(old):
            self.host.pass_over(assignment.value)
            return
        new = self._defined(assignment, old, rank)
        if operator != "+=" and possible and not (self.assumptions.branches or is_local):
            self.host.pass_over(possible[0].text)
        # `ifndef A` around `A = 1` is a fallback too.
        guard = tuple(each for each in self.assumptions.branches if each != Branch(name))
        is_fallback = operator == "?=" or guard != self.assumptions.branches
        new = new._replace(guard=guard, is_fallback=is_fallback)
        self.definitions.put(name, new, is_local=is_local)

    def _defined(self, assignment: Assignment, old: Definition | None, rank: Rank) -> Definition:
        _, operator, value, _ = assignment
        if operator == "!=":
            return Definition(self.shell(value), rank)
        if operator == "+=" and old:
            added = literal(self.expand(value), rank).text if old.is_simple else value
            return old._replace(text=spaced(filter(None, (old.text, added)), value), rank=rank)
        return literal(self.expand(value), rank) if operator[0] == ":" else Definition(value, rank)

    def _line(self, line: Text) -> list[Rule] | None:
        """None unless it is a rule."""
        keyword = line.value.split()[0]
        rest = line[len(keyword) :]
        if keyword in ("include", "-include", "sinclude"):
            for pattern in words(self.expand(rest)):
                for path in self.host.matching(pattern):
                    if text := self.host.included(path):
                        self.read_file(path, text)
        elif keyword in ("export", "unexport"):
            names = self.expand(rest)
            # As in `export $(shell sed 's/=.*//' .env)`.
            if not rest.strip() or names.has_hole:
                self.exports_all = keyword == "export"
            self.exported |= dict.fromkeys(names.value.split(), keyword == "export")
        elif keyword == "undefine":
            self.definitions.assign(self.expand(rest).value.strip(), ())
        elif keyword != "vpath":
            return self._rule(line)
        return None

    def _rule(self, line: Text) -> list[Rule] | None:
        colon = next(lines.outside_references(line.value, ":"), None)
        if colon is None:
            self.expand(line)  # for `$(eval)`
            return None
        targets, guard = words(self.expand(line[:colon])), self.assumptions.branches
        has_two_colons = line.value.startswith("::", colon)
        rest = lines.without(line[colon + 1 + has_two_colons :], r"^\s+")
        if assignment := lines.assignment_in(rest):
            if assignment.operator[0] == ":":
                value = literal(self.expand(assignment.value), Rank.FILE).text
                assignment = assignment._replace(value=value)
            for target in targets:
                self.target_variables.setdefault(target.value, []).append((guard, assignment))
            return None
        end = next(lines.outside_references(rest.value, ";"), len(rest))
        needed = self.expand(rest[:end])
        pattern, static = needed.partition(":")
        rules = []
        for target in targets:
            stem = None if static is None else stem_of(pattern.value.strip(), target)
            first, later = (needed if static is None else static).partition("|")
            named = [word if stem is None else with_stem(word, stem) for word in words(first)]
            rules.append(Rule(target, named, words(later) if later else [], guard, has_two_colons))
            rules[-1].stem = stem
            rules[-1].recipe += [((), rest[end + 1 :])] if end < len(rest) else []
            self.rules.setdefault(target.value, []).append(rules[-1])
        return rules

    def environment(self) -> dict[str, Held]:
        """What a recipe gets."""
        exports_all = self.exports_all or ".EXPORT_ALL_VARIABLES" in self.rules
        names = {name for scope in self.definitions.scopes for name in scope}
        found: dict[str, Held] = {}
        for name in sorted(filter(str.isidentifier, names)):
            possible = self.definitions.possible(name)
            if possible and self.exported.get(name, exports_all and possible[0].rank > 0):
                read = partial(self.value, name, possible[0].text)
                options = in_each_variant(read, self.assumptions)
                found[name] = Choice(tuple(options)) if options[1:] else options[0][1]
        return found


def _is_input(definition: Definition) -> bool:
    text = definition.text
    return (
        definition.rank is Rank.ENVIRONMENT
        and is_gap(text)
        and bool(text.gap and text.gap.is_input)
    )


def _definition(line: Text, rest: Iterator[Text]) -> Assignment | None:
    """`define`, which takes the lines up to its `endef`."""
    if "define" not in line.value:
        return None
    modifiers, line = lines.modifiers_of(line)
    if not (head := _DEFINE.match(line.value)):
        return None
    body, depth = [], 1
    for each in rest:
        keyword = [] if each.value.startswith("\t") else each.value.split()[:1]
        if not (depth := depth + (keyword == ["define"]) - (keyword == ["endef"])):
            break
        body.append(lines.joined(each))
    value = Text.terminated(body, "\n")[:-1] if body else line[:0]
    return Assignment(line.group(head, 1), head[2] or "=", value, modifiers)
