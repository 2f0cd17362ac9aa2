"""Find the file of the project that a unit or a script means by a path on the machine."""

from __future__ import annotations

import posixpath
from collections.abc import Callable

from kubelint_net.artifacts.file import File
from kubelint_net.model.branches import clash
from kubelint_net.model.paths import machine, shared_depth, upwards
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import environments, side_folder
from kubelint_net.syntax.text import HOLE
from kubelint_net.workspace.workspace import Workspace

# With no folder, the path may as well be one in somebody else's repository.
_PUBLISHED = Pattern(r"https://raw\.githubusercontent\.com/(?:[^/]+/){3}(.+/.+\.ya?ml)")


def published_path(url: str) -> str:
    """The path in its repository of the manifest that a URL serves."""
    found = _PUBLISHED.fullmatch(url)
    return found[1] if found else ""


def locate(
    workspace: Workspace,
    origin: File,
    target: str,
    accept: Callable[[File], bool] = lambda file: True,
) -> list[File]:
    """The nearest files of that name, and of those the ones with most of its path.

    Several are equally likely: one for each node, or alternatives.
    """
    if published := published_path(target):
        return [file for file in [workspace.open(published)] if file and accept(file)]
    known = target.rpartition(HOLE)[2]
    name = posixpath.basename(target)
    if not name or HOLE in name or "://" in target:
        return []
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin.host), known.lstrip("/")))

    def rank(file: File) -> tuple[int, ...]:
        return (
            bool(origin.origin.entry) and file.origin.entry == origin.origin.entry,
            file.origin.machine is origin.origin.machine,
            file.host == origin.host,
            file.path == beside,
            shared_depth(origin.host, file.host),
            _common_tail(known, file.path),
            not file.is_template,
        )

    # Nothing outside a folder outranks what is in it, and a fleet has hundreds of one name.
    for folder in upwards(posixpath.dirname(origin.host)):
        paths = workspace.named(name, folder)
        if beside not in paths and beside in workspace:
            paths = [*paths, beside]
        near = (
            p for p in paths if p != origin.path and (p == beside or within_reach(origin.path, p))
        )
        opened = (file for file in map(workspace.open, near) if file)
        if files := [each for each in opened if _may_meet(origin, each) and accept(each)]:
            best = max(map(rank, files))
            return [file for file in files if rank(file) == best]
    return []


def _may_meet(one: File, other: File) -> bool:
    """Not if they land on two machines, or in branches that exclude each other.

    Nor if two entries make them that lie in different top folders: those are two installers.
    """
    mine, theirs = one.origin, other.origin
    if "/" in mine.entry and "/" in theirs.entry and not shared_depth(mine.entry, theirs.entry):
        return False
    labels = {each.machine.label for each in (mine, theirs) if each.machine} - {""}
    return len(labels) < 2 and not (
        mine.entry == theirs.entry and clash(mine.branches, theirs.branches)
    )


def within_reach(origin: str, path: str) -> bool:
    machines = {machine(origin), machine(path)} - {""}
    realms = [each for each in (environments(origin), environments(path)) if each]
    return len(machines) < 2 and len(set(realms)) < 2 and side_folder(origin) == side_folder(path)


def _common_tail(one: str, other: str) -> int:
    return shared_depth(*("/".join(reversed(path.split("/")[:-1])) + "/" for path in (one, other)))
