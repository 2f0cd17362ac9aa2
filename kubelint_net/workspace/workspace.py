"""A project's files, each read and decoded at most once."""

from __future__ import annotations

import os
import posixpath
from bisect import bisect_left, insort
from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from typing import NamedTuple

from kubelint_net.artifacts.file import File, plain_name
from kubelint_net.workspace.disk import Disk, UnreadableError


class Discovery(NamedTuple):
    files: list[File]
    unreadable: dict[str, UnreadableError]


class Workspace:
    def __init__(self, root: str, paths: Iterable[str], disk: Disk) -> None:
        self._disk = disk
        self.root = root
        self.paths = sorted(paths)
        self._on_disk = tuple(self.paths)
        self._listed = set(self.paths)
        self._files: dict[str, File] = {}
        # What a process that checks again and again keeps of this project.
        self.memory = disk.memory_of(root)
        # By path, all that has been looked at. None is what could not be read.
        self.opened: dict[str, File | None] = {}

    def __contains__(self, path: str) -> bool:
        return path in self._listed

    def only(self, is_kept: Callable[[str], bool]) -> Workspace:
        """Some of the project's files, as they were before anything was read."""
        some = Workspace(self.root, filter(is_kept, self._on_disk), self._disk)
        some.memory = None
        return some

    def watched(self) -> Workspace:
        """The same files, with an `opened` of its own."""
        other = copy(self)
        other.opened, other._by_name = {}, self._by_name
        return other

    def peek(self, path: str) -> File | None:
        """Read a file without keeping it."""
        self.opened[path] = None  # if it cannot be read
        file = self.opened[path] = self._files.get(path) or self._disk.read(self.root, path)
        return file

    def discover(
        self, may_be_wanted: Callable[[str], bool], is_wanted: Callable[[File], bool]
    ) -> Discovery:
        """A first look at each file's name and then its text, which most do not get past."""
        found = Discovery([], {})
        for path in filter(may_be_wanted, self.paths):
            try:
                if file := self._disk.sift(self.root, path, is_wanted):
                    found.files.append(file)
                    self._files[path] = file
            except UnreadableError as error:
                found.unreadable[path] = error
        return found

    def keep(self, file: File) -> None:
        """Hold a file for later look-ups. An embedded one becomes a file of the project."""
        self._files[file.path] = file
        if file.path not in self._listed:
            insort(self._by_name.setdefault(file.name, []), file.path)
            self._listed.add(file.path)
            insort(self.paths, file.path)

    def open(self, path: str) -> File | None:
        """A file of the project, or None if there is none that can be read."""
        try:
            file = self.peek(path) if path in self._listed else None
        except UnreadableError:
            return None
        if file and path not in self._files:
            self.keep(file)
        return file

    def line(self, path: str, number: int) -> str:
        """As it was saved, for a finding to quote."""
        file = self.open(path)
        return file.as_saved.origin[0].line(number) if file else ""

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self.paths:
            name = path.rpartition("/")[2]
            index.setdefault(name, []).append(path)
            if (plain := plain_name(name)) != name:
                index.setdefault(plain, []).append(path)
        return index

    def named(self, name: str, folder: str = "") -> list[str]:
        return _below(self._by_name.get(name, []), folder)

    def below(self, folder: str) -> list[str]:
        return _below(self.paths, folder)

    def follow(self, path: str) -> str:
        """Where a link leads, if that is in the project."""
        if path not in self:
            return path
        real = os.path.realpath(os.path.join(self.root, path))
        inside = os.path.relpath(real, self.root).replace(os.sep, "/")
        return path if inside.startswith("..") else posixpath.normpath(inside)


def _below(paths: list[str], folder: str) -> list[str]:
    """`paths` are sorted."""
    prefix = f"{folder}/" if folder else ""
    first = bisect_left(paths, prefix)
    return paths[first : bisect_left(paths, prefix + "\U0010ffff", first)]
