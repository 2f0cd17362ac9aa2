"""A shell on a machine: what its script finds there, and what becomes of what it does."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Mapping
from fnmatch import fnmatchcase

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.machine import Machine
from kubelint_net.artifacts.origin import Origin
from kubelint_net.evaluate.choices import Held
from kubelint_net.evaluate.shell.interpreter import Shell
from kubelint_net.evaluate.shell.state import ARGUMENTS, Call, Result, Sink, State, Status
from kubelint_net.expand.disks import ROOT, Path, Version
from kubelint_net.expand.entries import leads_to_tool
from kubelint_net.expand.run import Run
from kubelint_net.expand.shell import programs
from kubelint_net.expand.shell.mistakes import line_end_problem, split_values
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import Problem
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.script_outline import COMMAND_START, makes_files
from kubelint_net.syntax.statements import Statement
from kubelint_net.syntax.text import HOLE, Text

Environment = Mapping[str, Held]
# A copy, or the use of a file that a script may have made.
_PASSED_ON = Pattern(rf"{COMMAND_START}(?:cp|mv|install|scp|rsync)\s|\.(?:sh|ya?ml)\b")


def _codes_that_matter(_: object) -> dict[tuple[str, int], bool]:
    return {}


class Process:
    """`file` is where its script is written, and `callers` are the files that led to it.

    `mounts` gives the folder of the project that a folder of the machine shows.
    """

    def __init__(
        self,
        run: Run,
        file: File,
        machine: Machine | None = None,
        callers: frozenset[str] = frozenset(),
        mounts: Mapping[str, str] | None = None,
    ) -> None:
        self.context = run
        self.file = file
        self.machine = machine or run.entry.origin.machine
        self.files = callers | {file.host}
        self.mounts = mounts or {}
        self.problems: list[Problem] = []

    def child(self, file: File | None = None, machine: Machine | None = None) -> Process:
        mounts = None if machine else self.mounts
        child = Process(
            self.context, file or self.file, machine or self.machine, self.files, mounts
        )
        child.problems += () if file else self.problems
        return child

    def run_script(
        self,
        script: Text,
        arguments: list[Text] | None,
        environment: Environment | None = None,
        stdin: Text | None = None,
        sink: Sink = Sink.TERMINAL,
    ) -> Result:
        """`arguments` are None if they are not known. It starts in `PWD`, or beside its file."""
        context, place = self.context, script[:1]
        own: dict[str, Held] = {
            "PWD": place.standing_for(posixpath.dirname(f"{ROOT}/{self.file.host}")),
            **({"HOSTNAME": self.machine.name} if self.machine and self.machine.name else {}),
            **(environment or {}),
            **dict.fromkeys(("0", "BASH_SOURCE"), place.standing_for(f"{ROOT}/{self.file.host}")),
            ARGUMENTS: None if arguments is None else [*arguments],
        }
        if script.is_same(self.file.text):
            context.note_followed(self.file)
            self.problems += line_end_problem(self.file)
        shell = Shell(self, context.budget, context.assumptions, own, script)
        try:
            with context.budget.nested():
                result = shell.run(stdin, sink)
                shell.calls.run_loose(
                    script, is_entry=self.file is context.entry and arguments is None
                )
        except LimitError as error:
            context.refuse(self.file, "shell script", error)
            return Result(Branch(str(place.at)), gap(place, str(error)))
        return result

    @property
    def origin(self) -> Origin:
        return self.context.origin(self.machine, self.files)

    def path(self, written: Text, shell: State, machine: Machine | None = None) -> Path:
        """On another `machine`, a relative path is in a home folder."""
        folder = "/~" if machine else shell.text("PWD", written).value
        path = posixpath.join(folder, written.value.replace("~", "/~", written.value[:1] == "~"))
        path = "/" + posixpath.normpath(path).lstrip("/")
        for mount, shown in () if machine else self.mounts.items():
            if f"{path}/".startswith(f"{mount}/"):
                path = posixpath.normpath(f"{ROOT}/{shown}/{path[len(mount) :]}")
        is_shared = path.startswith(f"{ROOT}/") and not machine
        return Path(None if is_shared else machine or self.machine, path, self.file)

    def find(self, path: Text, shell: State) -> Version | None:
        found = self.context.disks.find(self.path(path, shell))
        return found[0] if len(found) == 1 else None

    # What the interpreter asks for.

    def run(self, call: Call, shell: State) -> Result:
        return programs.start(call, shell, self)

    def read(self, path: Text, shell: State) -> Text:
        if version := self.find(path, shell):
            return self.context.disks.stream(version)
        # One that is missing from the project's own folders is the user's to write.
        is_input = self.path(path, shell).path.startswith(f"{ROOT}/") and not path.has_hole
        return gap(path, "it comes from a file that is not in the project", is_input=is_input)

    def write(self, path: Text, content: Text, shell: State, *, appends: bool) -> None:
        disks, place = self.context.disks, self.path(path, shell)
        version = disks.source_of(content) or Version(content)
        for before in disks.find(place, by_name=False) if appends else ():
            version = disks.edited(Text.join((before.text, content)), [before, version])
        disks.write(place, version, self.origin)

    def exists(self, path: Text, shell: State) -> bool:
        """Only of the project's files, and of those that an earlier entry has made from them."""
        place = self.path(path, shell)
        is_configured = any(each.file for each in self.context.disks.generated(place))
        return (
            is_configured or place.path.removeprefix(f"{ROOT}/") in self.context.expansion.workspace
        )

    def matching(self, pattern: Text, shell: State) -> list[Text]:
        folder, name = posixpath.split(self.path(pattern, shell).path)
        if not f"{folder}/".startswith(f"{ROOT}/") or "*" in folder or HOLE in name:
            return []
        workspace, inside = self.context.expansion.workspace, folder[len(ROOT) + 1 :]
        paths = workspace.below(inside)
        self.context.budget.spend(len(paths) // 10)
        names = (n for beside, n in map(posixpath.split, paths) if beside == inside)
        head = pattern[: pattern.value.rfind("/") + 1]
        return [Text.join((head, pattern.standing_for(n))) for n in names if fnmatchcase(n, name)]

    def source(self, path: Text, shell: State, run: Callable[[Text, Text], Status]) -> Status:
        version = self.find(path, shell)
        if version is None or version.is_in_doubt:
            return Branch(f"source {path.written}")
        outer, self.file = self.file, version.file or self.file
        if version.file and not version.is_changed:
            self.context.note_followed(version.file)
            self.files |= {version.file.host}
            self.problems += (*line_end_problem(version.file), *split_values(version.text))
        try:
            return run(path.standing_for(f"{ROOT}/{self.file.host}"), version.text)
        except LimitError as error:
            self.context.refuse(self.file, "shell script", error)
            return Branch(f"source {path.written}")
        finally:
            self.file = outer

    def may_matter(self, code: Text) -> bool:
        expansion = self.context.expansion
        known, key = expansion.once(_codes_that_matter), (code.value, len(expansion.leads))
        if key not in known:
            known[key] = (
                makes_files(code.value)
                or bool(_PASSED_ON.search(code.value))
                or leads_to_tool(code, expansion)
            )
        return known[key]

    def is_new(self, function: Statement) -> bool:
        key, tried = (function, self.machine), self.context.loose_functions
        is_new = key not in tried
        tried.add(key)
        return is_new

    def pass_over(self, text: Text) -> None:
        self.context.expansion.overridden.append(text)

    def supplied(self, name: str) -> Text | None:
        return self.context.expansion.variables.get(name)

    def may_be_given(self, name: str) -> bool:
        return self.context.may_be_given(name)
