"""Which files may lead to which, told by patterns alone. It spares most of them being parsed."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from fnmatch import filter as matching
from functools import cached_property

from kubelint_net.artifacts.file import File
from kubelint_net.model.paths import joined, upwards
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.workspace import Workspace

KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")
MANIFEST_SUFFIXES = (".yaml", ".yml", ".json")
_COMMENT = Pattern(r"(?<!\S)#.*")
_WORD = Pattern(r"(?<![\w./-])[\w./-]++(?!:)")
_PATH = Pattern(
    r"""(?:path|chart)["']? *:[ \t]*(?:&\S+ +)?["']?((?:\$?\{+[^}\n]*\}+|[^\s"',}])+)"""
)
_VARIABLE = Pattern(r"\$?\{+[^}]*\}+")


class Links:
    """Its nodes are paths: of files, and of folders that have no kustomization."""

    def __init__(self, workspace: Workspace, builds: list[File], syncs: list[File]) -> None:
        self._workspace = workspace
        self._targets: dict[str, list[str]] = {}
        self._builds = {file.folder: file for file in builds}
        for file in builds:
            paths = (joined(file.folder, word) for word in _words(file.text))
            self._add(file.path, filter(self._exists, paths))
        for file in syncs:
            self._add(file.path, (p for path in _paths(file.text) for p in self._meant(path, file)))
        self.callers: dict[str, list[str]] = {}
        for path, targets in self._targets.items():
            for target in targets:
                self.callers.setdefault(target, []).append(path)

    @cached_property
    def folders(self) -> set[str]:
        parents = {path.rpartition("/")[0] for path in self._workspace.paths}
        return {"", *(folder for parent in parents for folder in upwards(parent))}

    def kustomization(self, folder: str) -> File | None:
        return self._builds.get(folder)

    def node(self, path: str) -> str:
        return self._builds[path].path if path in self._builds else path

    def folder(self, path: str, named_in: File) -> str | None:
        """A repository's root may lie below the project's."""
        roots = reversed(list(upwards(named_in.folder)))
        found = (joined(root, path.lstrip("/")) for root in ("", *roots))
        return next(filter(self.folders.__contains__, found), None)

    def contents(self, folder: str) -> list[str]:
        """Of one without a kustomization: its manifests, and the folders in it that have one."""
        found: dict[str, None] = {}
        start = len(folder) + 1 if folder else 0
        for path in self._workspace.below(folder):
            if path.endswith(MANIFEST_SUFFIXES):
                end = path.find("/", start)
                while end >= 0 and path[:end] not in self._builds:
                    end = path.find("/", end + 1)
                found[path[:end] if end >= 0 else path] = None
        return list(found)

    def above(self, paths: Iterable[str]) -> set[str]:
        """These, and all that may lead to one."""
        return _closure(paths, self.callers, set())

    def extend(self, reached: set[str], path: str) -> None:
        _closure([self.node(path)], self._targets, reached)

    def add_folder(self, folder: str) -> None:
        """One that a command or an entry point applies."""
        known = set(self._targets)
        self._add("/", [folder])
        for path in self._targets.keys() - known - {"/"}:
            for target in self._targets[path]:
                self.callers.setdefault(target, []).append(path)

    def _exists(self, path: str) -> bool:
        return path in self._workspace or path in self.folders

    def _meant(self, path: str, file: File) -> Iterator[str]:
        pattern = joined("", _VARIABLE.sub("*", path))
        if "*" not in pattern:
            if (folder := self.folder(path, file)) is not None and path != "/":
                yield folder
        elif pattern.strip("*/"):
            yield from sorted(matching(self.folders, pattern))

    def _add(self, path: str, targets: Iterable[str]) -> None:
        nodes = [node for node in map(self.node, targets) if node != path]
        self._targets.setdefault(path, []).extend(nodes)
        for node in nodes:
            if node in self.folders and node not in self._targets:
                self._targets[node] = list(map(self.node, self.contents(node)))


def _closure(paths: Iterable[str], edges: dict[str, list[str]], seen: set[str]) -> set[str]:
    pending = list(paths)
    while pending:
        if (path := pending.pop()) not in seen:
            seen.add(path)
            pending += edges.get(path, ())
    return seen


@remembered
def _words(text: Text) -> list[str]:
    """What may name a file. A bare word does so only as an item of a list."""
    content = _COMMENT.sub("", text.value)
    content = re.sub(r"(?m)^[ -]*(?:apiVersion|kind|name|namespace): \S+\s*$", "", content)
    return [word for word in dict.fromkeys(_WORD.findall(content)) if word != "-"]


@remembered
def _paths(text: Text) -> list[str]:
    return list(dict.fromkeys(_PATH.findall(_COMMENT.sub("", text.value))))
