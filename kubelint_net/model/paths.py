"""What a path tells about its file. All paths count from the project's root."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache

from kubelint_net.model.pattern import Pattern

_SYSTEM_FOLDERS = frozenset(("etc", "usr", "lib", "opt", "var"))
_MACHINE = Pattern(
    r"(?i)(?:(?<![a-z])|(?<=k8s)|(?<=kube))"
    r"(?:master|node|worker|minion|slave|control-?_?plane|controller|cp|server|srv|agent|etcd|host)"
    r"s?[-_]?(?:\d+|(?<=[-_])[a-f])?(?![a-z])|\d+(?:\.\d+){3}"
)
_CONTROL_PLANE = Pattern(r"(?i)(?:k8s-|kube-)?(?:master|control-?plane)s?")


def folders(path: str) -> list[str]:
    return path.split("/")[:-1]


@lru_cache(maxsize=2**14)
def joined(folder: str, path: str) -> str:
    """The root is the empty string."""
    result = posixpath.normpath(posixpath.join(folder, path))
    return "" if result == "." else result


def upwards(folder: str) -> Iterator[str]:
    """A folder and those above it, up to the root, which is the empty string."""
    yield folder
    while folder:
        folder = folder.rpartition("/")[0]
        yield folder


def shared_depth(one: str, other: str) -> int:
    """How many folders, from the root down, two files have in common."""
    depth = 0
    for mine, theirs in zip(folders(one), folders(other), strict=False):
        if mine != theirs:
            break
        depth += 1
    return depth


def is_below(path: str, folder: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


def words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9]+", text.lower()))


def without_machine(name: str) -> str:
    """`site-*` for `site-master2`: equal for the folders of one cluster's nodes and roles."""
    return _MACHINE.sub("*", name)


def _own_folders(path: str) -> list[str]:
    """The folders above any copy of the machine's own tree."""
    names = folders(path)
    return names[: next((i for i, name in enumerate(names) if name in _SYSTEM_FOLDERS), None)]


@lru_cache(maxsize=4096)
def home(path: str) -> str:
    """The folder of a file's cluster: `lab` for `lab/master1/etc/kubernetes/apiserver`."""
    names = _own_folders(path)
    return "/".join(names[: next((i for i, n in enumerate(names) if _MACHINE.search(n)), None)])


@lru_cache(maxsize=2**16)
def machine(path: str) -> str:
    """The one node that a file is for, if its name or a folder's is numbered: `worker2`."""
    for name in reversed([*_own_folders(path), path.rpartition("/")[2]]):
        if (match := _MACHINE.search(name)) and re.search(r"\d$|[-_][a-f]$", match[0]):
            return (
                match[0]
                if "." in match[0]
                else re.sub(r"[-_]|(?<!\d)0+(?=\d)", "", match[0].lower())
            )
    return ""


def machine_named(name: str) -> str:
    """As `machine` gives it for a folder with that name, or else the name itself."""
    return machine(f"{name}/") or name


def share_control_plane_folder(one: str, other: str) -> bool:
    return any(map(_CONTROL_PLANE.fullmatch, set(folders(one)) & set(folders(other))))


def installed_root(path: str) -> str | None:
    """The folder that stands for a machine's `/`, if the file lies in a copy of its tree."""
    own = _own_folders(path)
    return "/".join(own) if own != folders(path) else None
