"""A Taskfile and those that it includes, merged as Task merges them."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.expand.folders import Folder
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node
from kubelint_net.syntax.yaml import yaml_of

_NAMES = [
    f"{stem}{middle}.{suffix}"
    for middle in ("", ".dist")
    for suffix in ("yml", "yaml")
    for stem in ("Taskfile", "taskfile")
]


class Declared(NamedTuple):
    """A variable as it is written. Its `sh` runs in `folder`, if its include has one."""

    node: Node
    folder: Text | None = None


Declarations = dict[str, Declared]


@dataclass(eq=False)
class Task:
    """`folder` is that of its include, and `file_vars` those that an include in full form keeps."""

    name: str
    node: Node
    file: File
    path: Text
    aliases: list[str]
    include_vars: Declarations
    namespace: str = ""
    folder: Text | None = None
    file_vars: Declarations | None = None
    is_internal: bool = False


@dataclass
class Taskfile:
    root: Node
    path: Text
    variables: Declarations
    environment: Declarations
    tasks: list[Task]

    def find(self, name: str) -> tuple[Task, tuple[str, ...]] | None:
        """With what the stars in its name stand for."""
        for task in self.tasks:
            if name == task.name or name in task.aliases:
                return task, ()
        for task in (each for each in self.tasks if 0 < each.name.count("*") < 4):
            if match := re.fullmatch(re.escape(task.name).replace(r"\*", "(.*)"), name[:200]):
                return task, match.groups()
        return None


def declarations(node: Node) -> Declarations:
    return {key.value: Declared(value) for key, value in node.items()}


def locate(folder: Folder, path: Text) -> tuple[Text, File] | None:
    """`path` is the file, or its folder."""
    for each in (path, *(path.standing_for(f"{path}/{name}") for name in _NAMES)):
        if (version := folder.find(each)) and version.file:
            return folder.path(each), version.file
    return None


def load(
    file: File,
    path: Text,
    folder: Folder,
    render: Callable[[Text, Declarations], Text],
    outer: tuple[File, ...] = (),
) -> Taskfile:
    """`render` fills in the path of an include."""
    run = folder.process.context
    try:
        root = yaml_of(file.text)
    except MalformedError as error:
        run.refuse(file, "Taskfile", error)
        root = yaml_of(path[:0])
    tasks = [
        Task(key.value, node, file, path, _strings(node["aliases"]), {})
        for key, node in root["tasks"].items()
    ]
    run.budget.spend(1 + len(tasks))
    merged = Taskfile(root, path, declarations(root["vars"]), declarations(root["env"]), tasks)
    beside = folder.below(path.standing_for(posixpath.dirname(path.value)))
    for key, include in root["includes"].items():
        written = include["taskfile"].text if isinstance(include, Mapping) else include.text
        found = locate(beside, render(written, merged.variables)) if written else None
        if found and found[1] not in (*outer, file):
            run.note_followed(found[1])
            inner = load(found[1], found[0], folder, render, (*outer, file))
            where = render(include["dir"].text or path[:0], merged.variables)
            is_full = isinstance(include, Mapping)
            _merge(merged, inner, key.value, include, beside.path(where) if is_full else None)
    return merged


def _strings(node: Node) -> list[str]:
    return [text.value for text in node.texts()]


def _merge(whole: Taskfile, part: Taskfile, space: str, include: Node, folder: Text | None) -> None:
    """The variables of an included file become everyone's."""
    for mine, theirs in ((whole.variables, part.variables), (whole.environment, part.environment)):
        mine |= {n: each._replace(folder=each.folder or folder) for n, each in theirs.items()}
    spaces = [space, *_strings(include["aliases"])]
    prefixes = [""] if include["flatten"].boolean else [f"{each}:" for each in spaces]
    for task in (each for each in part.tasks if each.name not in _strings(include["excludes"])):
        aliases = [prefix + name for prefix in prefixes for name in (task.name, *task.aliases)]
        whole.tasks.append(
            replace(
                task,
                name=aliases[0],
                aliases=aliases + (spaces if task.name == "default" else []),
                namespace=prefixes[0] + task.namespace,
                folder=task.folder or folder,
                include_vars=task.include_vars | declarations(include["vars"]),
                file_vars=dict(whole.variables) if folder else task.file_vars,
                is_internal=task.is_internal or bool(include["internal"].boolean),
            )
        )
