"""List a project's files, as paths from its root with `/`."""

from __future__ import annotations

import os
from collections.abc import Iterator

_FOREIGN_FOLDERS = frozenset(
    (".git", ".hg", ".svn", "node_modules", "site-packages", "__pycache__", ".terraform", ".tox")
)


def list_files(root: str, *, tracked_only: bool) -> list[str]:
    listed = _ask_git(root, tracked_only) if _in_work_tree(root) else None
    # Git lists nothing in a folder that it ignores, though the user has named it.
    if listed is None or not (listed or tracked_only):
        return list(walk(root))
    environments = tuple(path[: -len("pyvenv.cfg")] for path in listed if _marks_environment(path))
    return [
        path
        for path in listed
        if _FOREIGN_FOLDERS.isdisjoint(path.split("/")) and not path.startswith(environments)
    ]


def _marks_environment(path: str) -> bool:
    return path.endswith("/pyvenv.cfg")


def _in_work_tree(folder: str) -> bool:
    return any(os.path.exists(os.path.join(above, ".git")) for above in upwards(folder))


def upwards(folder: str) -> Iterator[str]:
    while True:
        yield folder
        parent = os.path.dirname(folder)
        if parent == folder:
            return
        folder = parent


def _ask_git(root: str, tracked_only: bool) -> list[str] | None:
    import subprocess

    # A repository's own config can name a monitor program, which git would run.
    command = ["git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--cached"]
    if not tracked_only:
        command += ["--others", "--exclude-standard"]
    try:
        run = subprocess.run(
            command, cwd=root, env=_git_environment(), capture_output=True, check=True, timeout=60
        )
    except (OSError, subprocess.SubprocessError):
        return None
    return [path for path in os.fsdecode(run.stdout).split("\0") if path and path[-1] != "/"]


def _git_environment() -> dict[str, str]:
    """In a hook, git's variables hold paths that are right only from the working folder."""
    environment = dict(os.environ)
    if "GIT_DIR" in environment:
        environment.setdefault("GIT_WORK_TREE", ".")
    for name in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"):
        if name in environment:
            environment[name] = os.path.abspath(environment[name])
    return environment


def walk(root: str, below: str = "", *, deep: bool = True) -> Iterator[str]:
    """A link to a folder is listed, as git lists it, and not entered: so there are no loops."""
    pending = [below]
    while pending:
        folder = pending.pop()
        try:
            entries = list(os.scandir(os.path.join(root, folder)))
        except OSError:
            yield folder  # opening it fails too, and is reported then
            continue
        if folder != below and any(entry.name == "pyvenv.cfg" for entry in entries):
            continue
        for entry in entries:
            path = f"{folder}/{entry.name}" if folder else entry.name
            if entry.name in _FOREIGN_FOLDERS:
                continue
            if not entry.is_dir(follow_symlinks=False):
                yield path
            elif deep:
                pending.append(path)
