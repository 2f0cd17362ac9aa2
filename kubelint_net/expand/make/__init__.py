"""Makefiles: the recipes that `make` would run, each line as a script."""

from __future__ import annotations

import posixpath
from functools import partial

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.shell.state import Call, Result, State
from kubelint_net.expand.disks import ROOT
from kubelint_net.expand.folders import Folder
from kubelint_net.expand.goals import leading_to_tools, try_each
from kubelint_net.expand.make.invocation import Invocation, parse_arguments
from kubelint_net.expand.run import Run
from kubelint_net.expand.shell.process import Process
from kubelint_net.expand.shell.programs import unknown_result
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text

_NAMES = ("GNUmakefile", "makefile", "Makefile")
_CALLS = Pattern(r"^(?![\s@+-]*(?:echo|printf|#)[^;&]*$)[\s\S]*?(?:\bmake|MAKE)\b")


def expand(file: File, run: Run) -> None:
    """As an entry: each target that may lead to a tool, and that nothing else has made."""
    place = file.text[:1]
    folder, name = map(place.standing_for, posixpath.split(f"{ROOT}/{file.host}"))
    make = Invocation(Folder(Process(run, file), folder, {}), [], [])
    make.makefile.read_file(name, file.text)
    rules = make.makefile.rules
    texts: dict[str, list[Text]] = {
        name: [each.text for each in definitions]
        for name, definitions in make.makefile.definitions.scopes[0].items()
        if name != "MAKEFILE_LIST"
    }
    asking = {}
    for target, own in rules.items():
        lines = [line for rule in own for _, line in rule.recipe]
        needed = [word for rule in own for word in (*rule.prerequisites, *rule.order_only)]
        if (lines or needed) and not (target[0] == "." and target.isupper()):
            texts.setdefault(target, []).append(Text.terminated((*needed, *lines), "\n"))
            calls = (line for line in lines if _CALLS.search(line.value))
            asking[target] = " ".join(map(str, (*needed, *calls)))
    goals = {
        name: partial(make.make_alone, _as_asked_for(rules[name][0].target))
        for name in leading_to_tools(texts, asking, run)
        if name in rules
    }
    try_each(goals, file, run)


def _as_asked_for(target: Text) -> Text:
    stem = gap(target, "it is part of the name of the target that is asked for")
    return target.replace("%", lambda _: stem)


def start(call: Call, shell: State, process: Process) -> Result | None:
    asked = parse_arguments(call.words[1:])
    folder = Folder(process, shell.text("PWD", call.words[0]), shell.environment())
    for step in asked.folders:
        folder = folder.below(step)
    names = asked.files or [call.words[0].standing_for(name) for name in _NAMES]
    name, found = next(((n, version) for n in names if (version := folder.find(n))), (None, None))
    if name is None or found is None or found.file is None:
        return None
    run, file = process.context, found.file
    run.note_followed(file, in_part=True)
    folder = Folder(process.child(file), folder.folder, folder.environment)
    with run.calling(file, [*call.words, folder.folder]) as is_new:
        if is_new and not asked.is_idle:
            make = Invocation(folder, asked.assignments, asked.goals)
            make.makefile.read_file(name, found.text)
            make.make(asked.goals or make.default_goal(name))
    return Result(True, unknown_result(call).output)
