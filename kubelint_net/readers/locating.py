"""Find the file of the project that a unit or a script means by a path on the machine."""

from __future__ import annotations

import posixpath
from collections.abc import Callable

from kubelint_net.model.paths import machine, shared_depth
from kubelint_net.model.realms import environments, side_folder
from kubelint_net.syntax.text import HOLE
from kubelint_net.workspace.file import File
from kubelint_net.workspace.workspace import Workspace


def locate(
    workspace: Workspace,
    origin: File,
    target: str,
    accept: Callable[[File], bool] = lambda file: True,
) -> list[File]:
    """The nearest files of that name, and of those the ones with most of its path.

    Several are equally likely: one for each node, or alternatives.
    """
    known = target.rpartition(HOLE)[2]
    name = posixpath.basename(target)
    if not name or HOLE in name or "://" in target:
        return []
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin.host), known.lstrip("/")))

    def best(paths: list[str]) -> list[File]:
        ranked: dict[tuple[int, ...], list[File]] = {}
        for path in paths:
            if path == origin.path or not (path == beside or within_reach(origin.path, path)):
                continue
            file = workspace.open(path)
            if file and accept(file):
                rank = (
                    file.host == origin.host,
                    path == beside,
                    shared_depth(origin.host, file.host),
                    _common_tail(known, path),
                    not file.is_template,
                )
                ranked.setdefault(rank, []).append(file)
        return ranked[max(ranked)] if ranked else []

    paths = workspace.named(name)
    # A file beside the origin outranks all but its own, and a fleet has hundreds of one name.
    is_plain = not any(workspace.is_embedded(path) for path in paths)
    return (best([beside]) if is_plain and beside in paths else []) or best(paths)


def within_reach(origin: str, path: str) -> bool:
    machines = {machine(origin), machine(path)} - {""}
    realms = [each for each in (environments(origin), environments(path)) if each]
    return len(machines) < 2 and len(set(realms)) < 2 and side_folder(origin) == side_folder(path)


def _common_tail(one: str, other: str) -> int:
    return shared_depth(*("/".join(reversed(path.split("/")[:-1])) + "/" for path in (one, other)))
