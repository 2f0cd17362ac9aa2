"""One run of `make`: its command line, its environment, and what it hands to a `make` below it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial

from kubelint_net.evaluate.choices import Choice, Held
from kubelint_net.evaluate.make.building import Build
from kubelint_net.evaluate.make.definitions import Rank, literal
from kubelint_net.evaluate.make.functions import spaced, words
from kubelint_net.evaluate.make.lines import Assignment, assignment_in
from kubelint_net.evaluate.make.makefile import Makefile
from kubelint_net.evaluate.variants import in_each_variant
from kubelint_net.expand.folders import Folder
from kubelint_net.expand.goals import reached
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text

# Stands for MAKEFLAGS: the names in the environment that a command line has set.
_OVERRIDES = "MAKEOVERRIDES"
_WITH_VALUE = Pattern(r"(-[CfIoW]|--directory|--file|--makefile)=?")
_IDLE = ("-n", "--dry-run", "--just-print", "-q", "-v", "--version", "-h", "--help")
_DEFAULTS = {"MAKE": "make", "RM": "rm -f", "SHELL": "/bin/sh", "MAKEFLAGS": ""}


@dataclass
class Arguments:
    folders: list[Text] = field(default_factory=list)
    files: list[Text] = field(default_factory=list)
    goals: list[Text] = field(default_factory=list)
    assignments: list[Assignment] = field(default_factory=list)
    is_idle: bool = False


def parse_arguments(given: list[Text]) -> Arguments:
    found, rest = Arguments(), iter(given)
    for word in rest:
        if option := _WITH_VALUE.match(word.value):
            value = word[option.end() :] or next(rest, word[:0])
            found.folders += [value] if option[1] in ("-C", "--directory") else []
            found.files += [value] if option[1] in ("-f", "--file", "--makefile") else []
        elif word.value.startswith("-") or word.value.isdigit():
            found.is_idle |= word.value in _IDLE
        elif assignment := assignment_in(word):
            found.assignments.append(assignment)
        else:
            found.goals.append(word)
    return found


class Invocation:
    def __init__(self, folder: Folder, assignments: list[Assignment], goals: list[Text]) -> None:
        self._folder = folder
        run, place = folder.process.context, folder.folder
        self.makefile = makefile = Makefile(folder, run.budget, run.assumptions)
        self._overrides = str(folder.environment.get(_OVERRIDES) or "").split()
        defaults = {name: place.standing_for(value) for name, value in _DEFAULTS.items()}
        for name, text in {**defaults, "CURDIR": place, "PWD": place}.items():
            makefile.definitions.put(name, literal(text, Rank.DEFAULT))
        self._set_goals(goals)
        for name, value in folder.environment.items():
            rank = Rank.COMMAND_LINE if name in self._overrides else Rank.ENVIRONMENT
            for guard, each in value.options if isinstance(value, Choice) else [((), value)]:
                if isinstance(each, Text) and name not in ("CURDIR", "MAKECMDGOALS"):
                    makefile.definitions.put(name, literal(each, rank)._replace(guard=guard))
                    makefile.exported[name] = True
        for assignment in assignments:
            exported = assignment._replace(modifiers=["export"])
            in_each_variant(partial(makefile.assign, exported, Rank.COMMAND_LINE), run.assumptions)
            self._overrides.append(assignment.name.value)

    def _set_goals(self, goals: list[Text]) -> None:
        place = self._folder.folder
        text = spaced(goals, place) or gap(place, "it depends on the target that is asked for")
        self.makefile.definitions.put("MAKECMDGOALS", literal(text, Rank.DEFAULT))

    def default_goal(self, place: Text) -> list[Text]:
        if chosen := self.makefile.definitions.possible(".DEFAULT_GOAL"):
            return words(self.makefile.expand(chosen[0].text))
        names = (n for n in self.makefile.rules if "%" not in n and (n[0] != "." or "/" in n))
        return [place.standing_for(name) for name in names][:1]

    def make(self, goals: list[Text]) -> None:
        build, process = Build(self.makefile, self._run), self._folder.process
        try:
            for goal in goals:
                build.make(goal)
        finally:
            process.context.expansion.followed |= {reached(process.file, n) for n in build.reached}

    def make_alone(self, goal: Text) -> None:
        self._set_goals([goal])
        self.make([goal])

    def _run(self, script: Text, environment: Mapping[str, Held]) -> None:
        overrides = script[:1].standing_for(" ".join(self._overrides))
        self._folder.run(script, {**environment, _OVERRIDES: overrides})
