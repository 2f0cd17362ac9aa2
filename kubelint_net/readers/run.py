"""Give each file of a project to the readers that want it."""

from __future__ import annotations

from collections import deque
from importlib import import_module

from kubelint_net.model.facts.base import Unknown
from kubelint_net.model.location import Location
from kubelint_net.model.part import Part
from kubelint_net.model.violation import problem
from kubelint_net.readers.formats import Format, format_by_name, format_of
from kubelint_net.readers.reading import Reading
from kubelint_net.readers.registry import READERS
from kubelint_net.syntax.text import Source
from kubelint_net.workspace.file import File
from kubelint_net.workspace.workspace import UnreadableError, Workspace


def read_project(workspace: Workspace) -> Reading:
    """Readers take turns in the registry's order, also for the files that others unpack."""
    reading = Reading(workspace)
    queues: list[deque[File]] = [deque() for _ in READERS]
    for path in list(workspace.paths):
        try:
            if format_by_name(path) is not Format.FOREIGN and (file := workspace.peek(path)):
                _offer(file, queues, workspace)
        except UnreadableError as error:
            _refuse(path, error, reading)
    while (turn := next((i for i, queue in enumerate(queues) if queue), None)) is not None:
        reading.reader, file = READERS[turn], queues[turn].popleft()
        if file.path in reading.replaced:
            continue
        first_new = len(reading.parts)
        import_module(f"kubelint_net.readers.{reading.reader.module}").read(file, reading)
        for part in reading.parts[first_new:] if file.is_rewritten else ():
            _forget_values(part, reading)
        while reading.unpacked:
            _offer(reading.unpacked.pop(0), queues, workspace)
    return reading


def _offer(file: File, queues: list[deque[File]], workspace: Workspace) -> None:
    kind = format_of(file)
    for reader, queue in zip(READERS, queues, strict=True):
        if reader.wants(file, kind):
            workspace.keep(file)
            queue.append(file)


def _forget_values(part: Part, reading: Reading) -> None:
    """A script changes the file before use, in ways that cannot be followed."""
    part.facts = [Unknown(at=Location(part.path), topic=reading.reader.topic)]
    part.problems.clear()


def _refuse(path: str, error: UnreadableError, reading: Reading) -> None:
    """Report a cluster file that cannot be read, and count any other as skipped."""
    head = File(path, Source(path, error.head).text())
    is_data = format_by_name(path) is Format.DATA
    for reader in READERS:
        if reader.owns_name(path) or (
            reader.defines and is_data and head.mentions(*reader.markers)
        ):
            reading.reader = reader
            message = f"this {reader.tool} file cannot be read: {error}"
            advice = "mend the file, or add it to `exclude` in the settings"
            reading.give_up(head, problem("unreadable-file", Location(path), message, advice))
            return
    if is_data or "\0" not in error.head:
        reading.skipped[path] = str(error)
