"""Keep what scripts, Makefiles and Terraform have made, until an edit can bear on it.

They take most of a run, and most edits are in files that they never open.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.machine import Machine
from kubelint_net.expand.carriers import carriers_of
from kubelint_net.expand.expansion import Expansion

# Of an expansion, what the files of each run give anew. All else is handed on.
_ITS_OWN = frozenset(
    ("workspace", "files", "artifacts", "overridden", "questions", "_waiting", "_copies", "_memos")
)


def kept_turns(files: list[File], expansion: Expansion, memory: dict[type, Any]) -> KeptTurns:
    """Add the files to an empty expansion, and bring it past its early turns."""
    kept: KeptTurns | None = memory.pop(KeptTurns, None)
    if not (kept and kept.holds_for(files, expansion)):
        kept = KeptTurns(files, expansion)
    kept.hand_to(files, expansion)
    memory[KeptTurns] = kept
    return kept


class KeptTurns:
    """The early turns, taken in an expansion of their own."""

    def __init__(self, files: list[File], like: Expansion) -> None:
        workspace = like.workspace.watched()
        self._paths = list(workspace.paths)
        self._saved = [_as_saved(file) for file in files]
        own = self._own = Expansion(workspace, like.variables, like.names_tool, like.is_wanted)
        own.hints = like.hints
        entries = {f.path: f for f in files if any(each.is_early for each in carriers_of(f))}
        own.take_early_turns(files)
        self._made = own.files[len(files) :]
        self._artifacts = list(own.artifacts)[len(files) :]
        made = {file.path for file in self._made}
        opened = (each for each in workspace.opened.items() if each[0] not in made)
        self._opened = dict(opened) | entries
        self._results = {name: _copied(v) for name, v in vars(own).items() if name not in _ITS_OWN}
        self._states = {each: _copied(vars(each)) for each in self._changeable()}
        workspace.opened.clear()

    def _changeable(self) -> Iterator[File | Machine]:
        """Later carriers edit and deploy files, and set up machines.

        Nothing else that has been made may change later, or depend on the order of questions.
        """
        own = (each if isinstance(each, File) else each.file for each in self._artifacts)
        for file in (*filter(None, self._opened.values()), *own):
            yield file
            yield from filter(None, [file.origin.machine])
        yield from self._own.machines

    def holds_for(self, files: list[File], expansion: Expansion) -> bool:
        own, workspace = self._own, expansion.workspace
        return (
            # Terraform works an argument out when a reader first asks, and may open a file for it.
            not own.workspace.opened
            and workspace.paths == self._paths
            and own.variables.keys() == expansion.variables.keys()
            and all(text.is_same(own.variables[name]) for name, text in expansion.variables.items())
            and len(files) == len(self._saved)
            and all(map(self._answers_alike, files, self._saved))
            and all(_is_same(workspace.open(path), old) for path, old in self._opened.items())
        )

    def _answers_alike(self, new: File, old: File) -> bool:
        return new.path == old.path and (
            new.text is old.text or all(ask(new) == ask(old) for ask in self._own.questions)
        )

    def hand_to(self, files: list[File], expansion: Expansion) -> None:
        """What has been made refers to the files that were opened, so those are used again."""
        for file in filter(None, (*self._opened.values(), *self._made)):
            file.text, file.origin = file.as_saved, self._states[file]["origin"]
            expansion.workspace.keep(file)
        own = [self._opened.get(file.path) or file for file in files]
        for file in (*own, *self._made):
            expansion.add(file)
        expansion.end_early_turns()
        expansion.artifacts.clear()
        expansion.artifacts += (*own, *self._artifacts)
        vars(expansion).update(_copied(self._results), variables=expansion.variables)
        for each, state in self._states.items():
            vars(each).update(_copied(state))
        self._own.workspace = expansion.workspace.watched()
        self._own.superseded = expansion.superseded

    def finish(self, expansion: Expansion) -> None:
        """After the readers, whose questions to Terraform may override more."""
        expansion.overridden += self._own.overridden


def _as_saved(file: File) -> File:
    return File(file.path, file.as_saved, file.encoding)


def _is_same(new: File | None, old: File | None) -> bool:
    return new.as_saved is old.as_saved if new and old else new is old


def _copied(value: Any) -> Any:
    if type(value) is dict:
        return {key: _copied(each) for key, each in value.items()}
    return value.copy() if type(value) in (list, set) else value
