"""The targets of a Makefile and the tasks of a Taskfile, any of which a user may ask for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

from kubelint_net.artifacts.command import Command
from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.origin import Origin
from kubelint_net.evaluate.budget import ExhaustedError
from kubelint_net.evaluate.variants import assuming, in_each_variant
from kubelint_net.expand.disks import Version
from kubelint_net.expand.entries import callers_first, leads_to_tool
from kubelint_net.expand.run import Run
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.syntax.text import Text

_ADDRESS = Pattern(r"\b\d{1,3}(?:\.\d{1,3}){3}(?:/\d+)?|\b[\da-f]{1,4}:[\da-f:]*:[\da-f/]*")


def leading_to_tools(
    texts: Mapping[str, Iterable[Text]], asking: Mapping[str, str], run: Run
) -> list[str]:
    """The goals and variables that name a tool, or something that may. Callers come first.

    `asking` has each goal, with those of its words that may ask for another.
    """
    users: dict[str, list[str]] = {name: [] for name in texts}
    by_word = grouped(texts, lambda name: name.rpartition(":")[2].rpartition("/")[2])
    patterns = [word for word in by_word if "%" in word or "*" in word]
    leading = []
    for name, pieces in texts.items():
        for text in pieces:
            words = _words(text.value, patterns)
            asked = _words(asking[name], patterns) if name in asking else words
            for word in sorted(words & by_word.keys()):
                for used in (u for u in by_word[word] if word in asked or u not in asking):
                    users[used].append(name)
            if leads_to_tool(text, run.expansion):
                leading.append(name)
    return callers_first(leading, users)


def _words(text: str, patterns: list[str]) -> set[str]:
    words = set(re.findall(r"[\w.-]+", text))
    matching = (each for each in patterns if re.split("[%*]", each)[0] in text)
    return {*words, *(word.strip(".") for word in words), *matching}


def reached(file: File, goal: str) -> str:
    """How a goal that has been run is noted among what is followed."""
    return f"{file.path}:{goal}"


def try_each(goals: Mapping[str, Callable[[], object]], file: File, run: Run) -> None:
    """Those that nothing has run yet, each in a branch of its own.

    Goals that give one command other addresses, or one file another content, are alternatives and
    stay apart. The rest are steps towards one cluster, and lose their branch.
    """
    expansion, subject = run.expansion, f"the goal of {file.path}"
    first = len(expansion.artifacts)
    for name, action in goals.items():
        if reached(file, name) not in expansion.followed:
            try:
                with assuming((Branch(subject, name),), run.assumptions), run.budget.share():
                    in_each_variant(action, run.assumptions)
            except ExhaustedError as error:
                expansion.unfinished[run.entry] = str(error)
    made = [a for a in islice(expansion.artifacts, first, None) if isinstance(a, File | Command)]
    effects: dict[object, dict[Branch, set[str]]] = {}
    for origin, what, content in _effects(made, run):
        for branch in (each for each in origin.branches if each.subject == subject):
            effects.setdefault(what, {}).setdefault(branch, set()).add(content)
    rivals = {
        branch
        for by_goal in effects.values()
        if len(set(map(frozenset, by_goal.values()))) > 1
        for branch in by_goal
    }
    files = (each.file if isinstance(each, Command) else each for each in made)
    holders: list[File | Version] = [*files, *run.disks.written()]
    for each in holders:
        kept = (b for b in each.origin.branches if b.subject != subject or b in rivals)
        each.origin = each.origin._replace(branches=tuple(kept))


def _effects(made: list[File | Command], run: Run) -> Iterator[tuple[Origin, object, str]]:
    for each in made:
        if isinstance(each, File):
            yield each.origin, (each.lands_at, _label(each.origin)), each.text.value
        elif run.expansion.names_tool(each.line):
            addresses = _ADDRESS.findall(each.line.value)
            verbs = [word.value for word in each.words if not word.value.startswith("-")]
            # With no address, it competes by its defaults, unless it names another thing to act on.
            if addresses or len(verbs) <= 2:
                what = (*verbs[:2], _label(each.file.origin))
                yield each.file.origin, what, " ".join(addresses)
    for version in run.disks.written():
        place = version.place
        # Any two commands have an input. Only for the same kinds of object is it the same one.
        if place and run.expansion.is_wanted(File(place.path, version.text)):
            kinds = frozenset(re.findall(r"(?m)^kind:.*", version.text.value))
            yield version.origin, (place.key, kinds), version.text.value


def _label(origin: Origin) -> str:
    return origin.machine.label if origin.machine else ""
