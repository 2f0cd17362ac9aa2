"""Give each file of a project to the readers that want it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from kubelint_net.artifacts.command import Command
from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_by_name, format_of
from kubelint_net.expand.expansion import Artifact, Expansion, is_carrier
from kubelint_net.expand.hints import Hints
from kubelint_net.model.errors import describe_bug
from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.location import Location
from kubelint_net.model.part import Part
from kubelint_net.readers.framework.documents import damage_in_other_objects
from kubelint_net.readers.framework.matching import (
    is_wanted,
    names_release,
    names_tool,
    turns_for,
    uses_tool,
)
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.framework.refusals import refuse_code
from kubelint_net.readers.framework.repeats import without_repeats
from kubelint_net.readers.index import DATA_SIGNS, READERS, Reader, function_named
from kubelint_net.readers.installers.kubeadm.printing import printed_defaults
from kubelint_net.readers.machines.systemd.drop_ins import unit_of
from kubelint_net.readers.shared.programs import as_deployer
from kubelint_net.readers.shared.user_data import sets_up_node
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.text import Source, Text
from kubelint_net.workspace.disk import UnreadableError
from kubelint_net.workspace.workspace import Discovery, Workspace

if TYPE_CHECKING:
    from kubelint_net.artifacts.inventory import Host
    from kubelint_net.expand.ansible.site import Site

_LONGEST_LINE, _LONGEST_TEXT = 250_000, 1_000_000


def read_project(workspace: Workspace, found: Discovery, variables: Mapping[str, Text]) -> Reading:
    """Carriers expand the files, and readers take turns on all that comes of it."""
    expansion = Expansion(workspace, variables, names_tool, is_wanted)
    expansion.hints = Hints(
        DATA_SIGNS,
        unit_of,
        printed_defaults,
        _described_roles,
        _role_templates,
        names_release,
        as_deployer,
        uses_tool=uses_tool,
        sets_up=lambda script: uses_tool(script) and sets_up_node(script.value),
    )
    too_long = {file: reason for file in found.files if (reason := _excess(file))}
    with expansion.begun([file for file in found.files if file not in too_long]):
        reading = Reading(expansion)
        _refuse_all(too_long, found, reading)
        for reading.reader, artifact in _turns(expansion):
            _read(artifact, reading)
    _conclude(reading)
    return reading


def _refuse_all(too_long: dict[File, str], found: Discovery, reading: Reading) -> None:
    for file, reason in too_long.items():
        if is_wanted(file) or (is_carrier(file) and names_tool(file.text)):
            _refuse(file.path, UnreadableError(reason), reading)
    for path, error in found.unreadable.items():
        if format_by_name(path) is not Format.FOREIGN:
            _refuse(path, error, reading)


def _conclude(reading: Reading) -> None:
    """Report what the carriers could not follow, and join the parts that say the same."""
    expansion = reading.expansion
    for file, title, limit in expansion.refused.values():
        reading.reader = Reader("", title)
        refuse_code(file, limit, reading)
    reading.reader = Reader("", "deployment", topic=Topic.SETTING)
    faulted = {problem.at for part in reading.parts for problem in part.problems}
    for file, damage in expansion.damaged.values():
        if damage.problem.at not in faulted:
            reading.give_up(file, damage.problem)
    for file, reason in expansion.unfinished.items():
        reading.skipped[file.host] = f"it is not followed to its end: {reason}"
    for part in reading.parts:
        part.names.update(*(reading.applied.get(entry, ()) for entry in part.entries))
    reading.parts = without_repeats(reading.parts)
    _report_other_damage(reading)


def _described_roles(site: Site) -> list[str]:
    from kubelint_net.readers.installers.ansible.recognition import described_roles

    return described_roles(site)


def _role_templates(site: Site) -> list[tuple[Host, str]]:
    from kubelint_net.readers.installers.ansible.recognition import role_templates

    return role_templates(site)


def _turns(expansion: Expansion) -> Iterator[tuple[Reader, Artifact]]:
    """Stage by stage, also for what a reader unpacks on the way."""
    queues: list[deque[Artifact]] = [deque() for _ in READERS]
    offered: set[tuple[int, Artifact]] = set()
    turn = 0
    while turn < len(READERS):
        while expansion.artifacts:
            artifact = expansion.next_artifact()
            for each in (each for each in turns_for(artifact) if (each, artifact) not in offered):
                offered.add((each, artifact))
                queues[each].append(artifact)
                turn = min(turn, each)
        if expansion.is_pending:
            expansion.take_turn()
        elif not queues[turn]:
            turn += 1
        else:
            artifact = queues[turn].popleft()
            if not (isinstance(artifact, File) and artifact.path in expansion.superseded):
                yield READERS[turn], artifact


def _report_other_damage(reading: Reading) -> None:
    """Readers parse only the documents that they want, but a cluster's file must be whole."""
    seen = {
        problem.at.path
        for part in reading.parts
        for problem in part.problems
        if problem.rule in ("syntax-error", "unreadable-file")
    }
    for part in reading.parts:
        if part.facts and part.path not in seen and format_by_name(part.path) is Format.DATA:
            seen.add(part.path)
            file = reading.workspace.open(part.path)
            if file and not file.is_rewritten and (mistake := damage_in_other_objects(file)):
                part.problems.append(mistake)


def _read(artifact: Artifact, reading: Reading) -> None:
    """A bug in a reader makes one file unknown, and the others are still checked."""
    reader, first_new = reading.reader, len(reading.parts)
    file = artifact if isinstance(artifact, File) else artifact.file
    try:
        function_named(reader.function)(artifact, reading)
    except Exception as error:
        del reading.parts[first_new:]
        reading.reader = reader
        reading.give_up(file, None, reason="a bug in kubelint-net kept it from being read")
        reading.crashes[file.host] = describe_bug(error)
    if isinstance(artifact, Command) and reader.programs:
        _add_carriers_mistakes(artifact, reading.parts[first_new:])
    for part in reading.parts[first_new:] if file.is_rewritten else ():
        _forget_values(part, reading)


def _add_carriers_mistakes(command: Command, parts: list[Part]) -> None:
    """They count only in a command that makes a part."""
    for part in parts:
        if command.doubtful:
            part.problems.clear()
        part.problems += command.problems


def _excess(file: File) -> str:
    text = file.text.value
    if len(text) <= _LONGEST_LINE or format_of(file) is Format.DATA:
        return ""
    if len(text) > _LONGEST_TEXT:
        return f"it is longer than {_LONGEST_TEXT:,} characters"
    if max(map(len, text.split("\n"))) > _LONGEST_LINE:
        return f"a line is longer than {_LONGEST_LINE:,} characters"
    return ""


def _forget_values(part: Part, reading: Reading) -> None:
    """A script changes the file before use, in ways that cannot be followed."""
    reason = "it is edited before use, in a way that is not followed: check the edited file"
    part.facts = [Unknown(at=Location(part.path), topic=reading.reader.topic, reason=reason)]
    part.examined.clear()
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
            message = f"this {reader.shown_as} file cannot be read: {error}"
            reading.give_up(head, LimitError(head.text[:0], message).problem)
            return
    if is_data or "\0" not in error.head:
        reading.skipped[path] = str(error)
