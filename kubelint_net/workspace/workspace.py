"""A project's files, each read and decoded at most once."""

from __future__ import annotations

import os
import posixpath
import stat
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType

from kubelint_net.syntax.text import Source
from kubelint_net.workspace.decoding import decode
from kubelint_net.workspace.file import File, plain_name

MAX_FILE_BYTES = 16 * 2**20
# Contents that stand in for what is on disk, by real path.
Unsaved = Mapping[str, bytes]
NOTHING_UNSAVED: Unsaved = MappingProxyType({})


class UnreadableError(Exception):
    """`head` is the start of the file, where that much could be read."""

    def __init__(self, reason: str, head: str = "") -> None:
        super().__init__(reason)
        self.head = head


def read_file(root: str, path: str, unsaved: Unsaved = NOTHING_UNSAVED) -> File | None:
    """None for a folder, a device, or a file that is gone."""
    location = os.path.join(root, path)
    data = unsaved.get(os.path.realpath(location)) if unsaved else None
    if data is not None:
        return _decoded(path, data, too_large=len(data) > MAX_FILE_BYTES)
    try:
        status = os.stat(location)
        if stat.S_ISDIR(status.st_mode):
            os.scandir(location).close()
        if not stat.S_ISREG(status.st_mode):
            return None
        too_large = status.st_size > MAX_FILE_BYTES
        with open(location, "rb", buffering=0) as stream:
            data = stream.read(2**16) if too_large else stream.readall()
    except OSError as error:
        if not os.path.lexists(location):
            return None
        raise UnreadableError((error.strerror or "it cannot be opened").lower()) from None
    return _decoded(path, data, too_large=too_large)


def _decoded(path: str, data: bytes, *, too_large: bool) -> File:
    decoded = None if too_large else decode(data)
    if decoded is None:
        limit = f"it is larger than {MAX_FILE_BYTES >> 20} MiB"
        reason = limit if too_large else "it holds NUL bytes, so it is not text"
        raise UnreadableError(reason, data[: 2**16].decode("latin-1"))
    return File(path, Source(path, decoded[0]).text(), decoded[1])


class Workspace:
    def __init__(self, root: str, paths: Iterable[str], unsaved: Unsaved = NOTHING_UNSAVED) -> None:
        self._unsaved = unsaved
        self.root = root
        self.paths = sorted(paths)
        self._listed = set(self.paths)
        self._files: dict[str, File] = {}
        self._sources: dict[str, Source] = {}

    def __contains__(self, path: str) -> bool:
        return path in self._listed

    def peek(self, path: str) -> File | None:
        """Read a file without keeping it."""
        if path in self._files:
            return self._files[path]
        return read_file(self.root, path, self._unsaved)

    def keep(self, file: File) -> None:
        """Hold a file for later look-ups. An embedded one becomes a file of the project."""
        self._files[file.path] = file
        if file.path not in self._listed:
            self._by_name.setdefault(file.name, []).append(file.path)
            self._listed.add(file.path)
            self.paths.insert(bisect_left(self.paths, file.path), file.path)

    def is_embedded(self, path: str) -> bool:
        return path in self._files and self._files[path].host != path

    def open(self, path: str) -> File | None:
        """A file of the project, or None if there is none that can be read."""
        try:
            file = self.peek(path) if path in self else None
        except UnreadableError:
            return None
        if file:
            self.keep(file)
        return file

    def text_of(self, path: str) -> str:
        """A file's content for a quick search, without keeping it."""
        try:
            file = self.peek(path)
        except UnreadableError:
            return ""
        return file.text.value if file else ""

    def source(self, path: str) -> Source:
        """The lines that findings quote."""
        if path not in self._sources:
            file = self.open(path)
            self._sources[path] = Source(path, file.as_saved.value if file else "")
        return self._sources[path]

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for path in self.paths:
            for name in {plain_name(path), path.rpartition("/")[2]}:
                index.setdefault(name, []).append(path)
        return index

    def named(self, name: str) -> list[str]:
        return sorted(set(self._by_name.get(name, ())))

    def below(self, folder: str) -> list[str]:
        prefix = f"{folder}/" if folder else ""
        first = bisect_left(self.paths, prefix)
        return self.paths[first : bisect_left(self.paths, prefix + "\U0010ffff", first)]

    def follow(self, path: str) -> str:
        """Where a link leads, if that is in the project."""
        if path not in self:
            return path
        real = os.path.realpath(os.path.join(self.root, path))
        inside = os.path.relpath(real, self.root).replace(os.sep, "/")
        return path if inside.startswith("..") else posixpath.normpath(inside)
