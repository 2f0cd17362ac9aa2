"""Give each file of a project to the readers that want it."""

from __future__ import annotations

from importlib import import_module

from kubelint_net.model.location import Location
from kubelint_net.model.violation import problem
from kubelint_net.readers.formats import Format, format_by_name
from kubelint_net.readers.reading import Reading
from kubelint_net.readers.registry import READERS, Reader
from kubelint_net.syntax.text import Source
from kubelint_net.workspace.file import File
from kubelint_net.workspace.workspace import UnreadableError, Workspace


def read_project(workspace: Workspace) -> Reading:
    reading = Reading(workspace)
    wanted: dict[Reader, list[File]] = {reader: [] for reader in READERS}
    for path in list(workspace.paths):
        if format_by_name(path) is Format.FOREIGN:
            continue
        try:
            file = workspace.peek(path)
        except UnreadableError as error:
            _refuse(path, error, reading)
            continue
        for reader in READERS:
            if file and reader.wants(file):
                workspace.keep(file)
                wanted[reader].append(file)
    for reader, files in wanted.items():
        reading.reader = reader
        for file in files:
            import_module(f"kubelint_net.readers.{reader.module}").read(file, reading)
    return reading


def _refuse(path: str, error: UnreadableError, reading: Reading) -> None:
    """Report a cluster file that cannot be read, and count any other as skipped."""
    head = File(path, Source(path, error.head).text())
    is_data = format_by_name(path) is Format.DATA
    for reader in READERS:
        if reader.owns_name(path) or (reader.defines and reader.wants(head)):
            reading.reader = reader
            message = f"this {reader.tool} file cannot be read: {error}"
            advice = "mend the file, or add it to `exclude` in the settings"
            reading.give_up(head, problem("unreadable-file", Location(path), message, advice))
            return
    if is_data or "\0" not in error.head:
        reading.skipped[path] = str(error)
