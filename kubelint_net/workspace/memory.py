"""A disk for a process that checks again and again: a file is read anew only once it changes."""

from __future__ import annotations

import os
import time
from collections.abc import Callable
from typing import Any

from kubelint_net.artifacts.file import File
from kubelint_net.workspace.disk import NOTHING_UNSAVED, Disk, Unsaved

# A file as young as this may change again within one tick of the file system's clock.
_SETTLED_SECONDS = 2


class _Known:
    """`stamp` differs once the file does. Of a file that nothing wants, no text is held."""

    __slots__ = ("file", "is_wanted", "location", "real", "stamp")

    def __init__(self, location: str) -> None:
        self.location = location
        self.real = os.path.realpath(location)
        self.stamp: object = None
        self.file: File | None = None
        self.is_wanted: bool | None = None


class RememberingDisk(Disk):
    """It sees for itself that a file has changed, but must be told that one may have come."""

    def __init__(self, unsaved: Unsaved = NOTHING_UNSAVED) -> None:
        super().__init__(unsaved)
        self._listings: dict[tuple[str, bool], list[str]] = {}
        self._known: dict[tuple[str, str], _Known] = {}
        self._memories: dict[str, dict[type, Any]] = {}

    def memory_of(self, root: str) -> dict[type, Any]:
        return self._memories.setdefault(root, {})

    def list_again(self) -> None:
        self._listings.clear()

    def listing(self, root: str, *, tracked_only: bool) -> list[str]:
        if (root, tracked_only) not in self._listings:
            self._listings[root, tracked_only] = super().listing(root, tracked_only=tracked_only)
            for key in [key for key, known in self._known.items() if self._stamp(known) is None]:
                del self._known[key]
        return self._listings[root, tracked_only]

    def read(self, root: str, path: str) -> File | None:
        return self._file(root, path, self._current(root, path))

    def sift(self, root: str, path: str, is_wanted: Callable[[File], bool]) -> File | None:
        known = self._current(root, path)
        if known.is_wanted is None and (file := self._file(root, path, known)):
            known.is_wanted = is_wanted(file)
            known.file = known.file if known.is_wanted else None
        return self._file(root, path, known) if known.is_wanted else None

    def _file(self, root: str, path: str, known: _Known) -> File | None:
        file = known.file = known.file or super().read(root, path)
        # Readers change a File, so each run gets its own.
        return file and File(path, file.text, file.encoding)

    def _current(self, root: str, path: str) -> _Known:
        known = self._known.get((root, path))
        if known is None or known.stamp is None or known.stamp != self._stamp(known):
            known = self._known[root, path] = _Known(os.path.join(root, path))
            known.stamp = self._stamp(known)
        return known

    def _stamp(self, known: _Known) -> object:
        """None where there is nothing to rely on."""
        if known.real in self.unsaved:
            return self.unsaved[known.real]
        try:
            status = os.stat(known.location)
        except OSError:
            return None
        if abs(time.time() - status.st_mtime) < _SETTLED_SECONDS:
            return None
        return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
