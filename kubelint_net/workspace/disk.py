"""The files as a run sees them: unsaved text before what is saved."""

from __future__ import annotations

import copy
import os
import stat
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

from kubelint_net.artifacts.file import NOT_UNICODE, File
from kubelint_net.syntax.text import UNDECODED, Source, with_line_feeds
from kubelint_net.workspace.decoding import decode
from kubelint_net.workspace.listing import list_files

MAX_FILE_BYTES = 16 * 2**20
_HEAD_BYTES = 2**16
# Contents that stand in for what is on disk, by real path.
Unsaved = Mapping[str, bytes]
NOTHING_UNSAVED: Unsaved = MappingProxyType({})


class UnreadableError(Exception):
    """`head` is the start of the file, where that much could be read."""

    def __init__(self, reason: str, head: str = "") -> None:
        super().__init__(reason)
        self.head = head


class Disk:
    def __init__(self, unsaved: Unsaved = NOTHING_UNSAVED) -> None:
        self.unsaved = unsaved

    def with_unsaved(self, more: Unsaved) -> Disk:
        """The two share whatever else this one holds."""
        other = copy.copy(self)
        other.unsaved = {**self.unsaved, **more}
        return other

    def memory_of(self, root: str) -> dict[type, Any] | None:
        """Where later runs find what this one leaves them. None if there will be none."""
        return None

    def listing(self, root: str, *, tracked_only: bool) -> list[str]:
        return list_files(root, tracked_only=tracked_only)

    def read(self, root: str, path: str) -> File | None:
        """None for a folder, a device, or a file that is gone."""
        location = os.path.join(root, path)
        data = self.unsaved.get(os.path.realpath(location)) if self.unsaved else None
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
                data = stream.read(_HEAD_BYTES if too_large else status.st_size)
        except OSError as error:
            if not os.path.lexists(location):
                return None
            raise UnreadableError((error.strerror or "it cannot be opened").lower()) from None
        return _decoded(path, data, too_large=too_large)

    def sift(self, root: str, path: str, is_wanted: Callable[[File], bool]) -> File | None:
        """A file, if it is wanted. That must depend on its path and its content alone."""
        file = self.read(root, path)
        if file and not is_wanted(file):
            file.text.origin[0].results.clear()  # they refer back to it, and would keep it alive
            return None
        return file


def _decoded(path: str, data: bytes, *, too_large: bool) -> File:
    content, encoding = decode(data[:_HEAD_BYTES] if too_large else data)
    if too_large or "\0" in content:
        limit = f"it is larger than {MAX_FILE_BYTES >> 20} MiB"
        reason = limit if too_large else "it holds NUL bytes, so it is not text"
        raise UnreadableError(reason, content[:_HEAD_BYTES])
    if UNDECODED in content and UNDECODED.encode() not in data:
        encoding = NOT_UNICODE
    return File(path, Source(path, with_line_feeds(content)).text(), encoding)
