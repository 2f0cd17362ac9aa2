"""Hand a project's files to the carriers, and collect what those make."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar, cast

from kubelint_net.artifacts.command import Command
from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.artifacts.inventory import Inventory
from kubelint_net.artifacts.machine import Machine
from kubelint_net.artifacts.origin import Origin
from kubelint_net.artifacts.release import Release
from kubelint_net.artifacts.resource import Resource
from kubelint_net.artifacts.unit import Unit
from kubelint_net.evaluate.budget import Budget
from kubelint_net.expand.carriers import CARRIERS, Carrier, carriers_of
from kubelint_net.expand.hints import Hints
from kubelint_net.model.errors import describe_bug
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubelint_net.expand.ansible.calls import PlaybookCall
    from kubelint_net.expand.terraform.layout import Invocation

Artifact = File | Command | Inventory | Machine | Release | Resource | Unit
T = TypeVar("T")
_DEEPEST_EMBEDDING = 4
# A script's step takes some 25 microseconds. Once the project's are spent, short ones still run.
_STEPS_OF_AN_ENTRY, _STEPS_OF_A_PROJECT, _STEPS_OF_A_LATE_ENTRY = 50_000, 200_000, 2_000
# For a script that only calls others, until one of those sets up a node. Most operate a cluster.
_STEPS_ON_TRIAL, _STEPS_KEPT_FROM_TRIALS = 2_000, 130_000


def is_carrier(file: File) -> bool:
    return bool(carriers_of(file))


class Expansion:
    """`names_tool` says whether a text holds a marker of any tool, and `is_wanted` if a file does.

    `variables` are those of the settings, for a name whose value no file gives.
    """

    def __init__(
        self,
        workspace: Workspace,
        variables: Mapping[str, Text],
        names_tool: Callable[[Text], bool],
        is_wanted: Callable[[File], bool],
    ) -> None:
        self.workspace = workspace
        self.variables = variables
        self.names_tool = names_tool
        self.is_wanted = is_wanted
        self.hints = Hints()
        # Every file that is of any interest, of the project or made.
        self.files: list[File] = []
        self.artifacts: deque[Artifact] = deque()
        self.machines: list[Machine] = []
        # Files whose edited or rendered copies are read instead.
        self.superseded: set[str] = set()
        # What entries have left in the project's folders for later ones: by name, path and content.
        self.generated: dict[str, dict[tuple[str, str], tuple[Text, File | None]]] = {}
        # Values that others override, which are thus not unread.
        self.overridden: list[Text] = []
        # Files that have been run, and so are no entries.
        self.followed: set[str] = set()
        # The names of the files that may lead to a tool.
        self.leads: set[str] = set()
        # By path, the carriers that are broken or past a limit, and those that met a bug of ours.
        self.refused: dict[str, tuple[File, str, MalformedError]] = {}
        self.crashes: dict[str, str] = {}
        # By path, the damage in files that a deployment rests on.
        self.damaged: dict[str, tuple[File, MalformedError]] = {}
        # The entries whose budget ran out, and why.
        self.unfinished: dict[File, str] = {}
        # By path, the units that load an environment file.
        self.loaded_by: dict[str, list[Unit]] = {}
        # What other carriers ask of Ansible, which has its turn after them.
        self.playbook_calls: list[PlaybookCall] = []
        # Terraform's root modules that have had their turn, and what other carriers give each.
        self.applied_roots: set[str] = set()
        self.invocations: dict[str, list[Invocation]] = {}
        # Scripts that a unit or user data may run. They are entries only if none does.
        self._held_back: dict[File, Carrier] = {}
        self._steps_left = _STEPS_OF_A_PROJECT
        self._waiting: list[list[File]] = [[] for _ in CARRIERS]
        self._deploying: list[Command] = []
        self._copies: dict[tuple[str, str], Iterator[int]] = {}
        self._memos: dict[object, Any] = {}
        # What has been asked of files that were not opened.
        self.questions: list[Callable[[File], object]] = [carriers_of]

    def once(self, make: Callable[[Expansion], T]) -> T:
        """What a carrier knows of the whole project."""
        if make not in self._memos:
            self._memos[make] = make(self)
        return cast(T, self._memos[make])

    def search(
        self, ask: Callable[[File], T], among: Iterable[File] | None = None
    ) -> dict[File, T]:
        """The answers that are not empty. It is noted, for an editor to ask of each edit."""
        self.questions.append(ask)
        return {
            file: answer
            for file in (self.files if among is None else among)
            if (answer := ask(file))
        }

    def add(self, file: File) -> None:
        """Offer a file to the carriers and the readers."""
        self.files.append(file)
        self.artifacts.append(file)
        for carrier in carriers_of(file):
            self._waiting[CARRIERS.index(carrier)].append(file)

    def embed(self, host: File, name: str, text: Text, origin: Origin | None = None) -> File | None:
        """Offer a file that another holds or makes, and that lands at `name`. Its places stay."""
        if host.depth >= _DEEPEST_EMBEDDING or not text.value.strip():
            return None
        origin = origin or host.origin
        label = origin.machine.label if origin.machine else ""
        steps = re.sub(f"{HOLE}+", "_", f"{label}/{name}").split("/")
        below = "/".join(step for step in steps if step.strip(".")) or "_"
        copies = self._copies.setdefault((host.path, below), count())
        paths = (f"{host.path}/{f'{copy}/' if copy else ''}{below}" for copy in copies)
        path = next(path for path in paths if path not in self.workspace)
        file = File(path, text, host=host.host, depth=host.depth + 1, origin=origin, lands_at=name)
        file.is_rewritten = host.is_rewritten
        self.workspace.keep(file)
        self.add(file)
        return file

    def next_artifact(self) -> Artifact:
        """For the readers. A command may be for a carrier as well."""
        artifact = self.artifacts.popleft()
        if isinstance(artifact, Command) and self.hints.as_deployer(artifact):
            self._deploying.append(artifact)
        return artifact

    @property
    def is_pending(self) -> bool:
        return any(self._waiting) or bool(self._held_back or self._deploying)

    @contextmanager
    def begun(self, files: list[File]) -> Iterator[None]:
        """With the project's files, past the early turns."""
        if self.workspace.memory is None:
            self.take_early_turns(files)
            yield
        else:
            from kubelint_net.expand.kept_turns import kept_turns

            kept = kept_turns(files, self, self.workspace.memory)
            yield
            kept.finish(self)

    def take_early_turns(self, files: list[File]) -> None:
        for file in files:
            self.add(file)
        while any(some for c, some in zip(CARRIERS, self._waiting, strict=True) if c.is_early):
            self.take_turn()

    def end_early_turns(self) -> None:
        """Another expansion has taken them."""
        for carrier, files in zip(CARRIERS, self._waiting, strict=True):
            if carrier.is_early:
                files.clear()

    def take_turn(self) -> None:
        """Expand what waits for the first carrier. Those that call each other go together."""
        due = (
            c for c, files in zip(CARRIERS, self._waiting, strict=True) if self._is_due(c, files)
        )
        first = next(due, None)
        if first is None:
            held_back, self._held_back = self._held_back, {}
            self._expand_all(self._entries(held_back), held_back)
            return
        turn: dict[File, Carrier] = {}
        for carrier, waiting in zip(CARRIERS, self._waiting, strict=True):
            if carrier is first or (carrier.calls and first.calls):
                turn |= {file: carrier for file in waiting if file.path not in self.superseded}
                waiting.clear()
        if first.works_on_all:
            self._expand_together(list(turn), first)
            return
        files = self._entries(turn) if first.calls else list(turn)
        if first.waits:
            files = [f for f in files if f.path == f.host and f.path not in self.followed][:1]
        for file in self._run_at_boot(files) if first.calls else ():
            self._held_back[file] = turn[file]
        self._expand_all([file for file in files if file not in self._held_back], turn)

    def _is_due(self, carrier: Carrier, files: list[File]) -> bool:
        return bool(files or (carrier.works_on_all and self._deploying))

    def _expand_together(self, files: list[File], carrier: Carrier) -> None:
        commands, self._deploying = self._deploying, []
        try:
            carrier.function("expand_all")(files, commands, self)
        except Exception as error:
            first = files[0] if files else commands[0].file
            self.crashes[first.host] = describe_bug(error)

    def _run_at_boot(self, files: list[File]) -> list[File]:
        from kubelint_net.expand.entries import called_by

        waiting = zip(CARRIERS, self._waiting, strict=True)
        later = [f for carrier, some in waiting if carrier.boots or carrier.waits for f in some]
        return called_by(later, files, self)

    def _expand_all(self, files: list[File], turn: dict[File, Carrier]) -> None:
        for file in files:
            if file.path not in self.followed and file.path not in self.superseded:
                self._expand(file, turn[file])

    def _entries(self, files: Iterable[File]) -> list[File]:
        from kubelint_net.expand.entries import in_calling_order

        return in_calling_order(list(files), self)

    def _expand(self, file: File, carrier: Carrier) -> None:
        """A bug in a carrier makes one file unknown, and the others are still checked."""
        from kubelint_net.expand.run import Run

        runs_scripts = carrier.calls or carrier.boots
        is_on_trial = format_of(file) is Format.SCRIPT and not self.hints.uses_tool(file.text)
        left = self._steps_left - _STEPS_KEPT_FROM_TRIALS * is_on_trial
        steps = min(max(left, _STEPS_OF_A_LATE_ENTRY), _STEPS_OF_AN_ENTRY)
        budget = Budget(steps) if runs_scripts else Budget()
        if is_on_trial:
            budget.hold_back(steps - _STEPS_ON_TRIAL)
        try:
            Run(file, self, budget).follow(carrier)
        except Exception as error:
            self.crashes[file.host] = describe_bug(error)
        self._steps_left -= budget.spent if runs_scripts else 0
