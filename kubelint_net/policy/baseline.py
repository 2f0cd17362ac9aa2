"""The findings that a project has accepted for now. docs/settings.md gives the file's format."""

from __future__ import annotations

import json
import os
import re
from collections import Counter
from collections.abc import Container, Iterable
from typing import NamedTuple

from kubelint_net.model.errors import UsageError
from kubelint_net.model.location import Location
from kubelint_net.model.report import Finding, Place
from kubelint_net.workspace.disk import Disk, UnreadableError
from kubelint_net.workspace.projects import Project
from kubelint_net.workspace.writing import replace_file

BASELINE_NAME = ".kubelint-net-baseline.json"
_VERSION = 1
_MEND = "mend it, or delete it and write a new one"


class Entry(NamedTuple):
    """A finding without its lines or wording, so that it outlives reformatting and upgrades."""

    path: str
    rule: str
    values: tuple[str, ...]


def entry_for(finding: Finding) -> Entry:
    first, *others = map(_value, finding.places)
    return Entry(finding.path, finding.rule, (first, *sorted(set(others))))


def _value(place: Place) -> str:
    """What stands at a place, with secrets masked. One character counts with its word."""
    if place.at.default:
        return "(default)"
    line, start = place.source, place.at.column - 1
    end = place.at.end_column - 1 if place.at.end_line == place.at.line else len(line)
    if end - start == 1:
        start -= len(re.split(r"\s", line[:start])[-1])
        end += len(re.split(r"\s", line[end:])[0])
    return re.sub(r"\*+", "*", " ".join(line[start:end].split()).strip("\"'"))


def load_baseline(project: Project) -> Counter[Entry]:
    shown = project.shown(BASELINE_NAME)
    if not os.path.lexists(os.path.join(project.root, BASELINE_NAME)):
        return Counter()
    try:
        file = Disk().read(project.root, BASELINE_NAME)
        document = json.loads(file.text.value if file else "")
        if document["version"] != _VERSION:
            raise UsageError(f"{shown}: its format is not version {_VERSION}: upgrade kubelint-net")
        return Counter(map(_parse_entry, document["findings"]))
    except json.JSONDecodeError as error:
        at = Location(shown, error.lineno, error.colno)
        raise UsageError(f"the baseline is not JSON: {error.msg}; {_MEND}", at) from None
    except UnreadableError as error:
        raise UsageError(f"{shown}: the baseline cannot be read: {error}; {_MEND}") from None
    except (KeyError, TypeError, ValueError, RecursionError):
        raise UsageError(f"{shown}: this is not the shape of a baseline; {_MEND}") from None


def _parse_entry(item: dict[str, str]) -> Entry:
    entry = Entry(item["path"], item["rule"], tuple(item["values"]))
    if not all(isinstance(text, str) for text in (entry.path, entry.rule, *entry.values)):
        raise TypeError(entry)
    return entry


def write_baseline(project: Project, findings: Iterable[Finding], active: Container[str]) -> None:
    """The entries of rules that did not run are kept."""
    kept = (entry for entry in load_baseline(project).elements() if entry.rule not in active)
    entries = sorted((*kept, *map(entry_for, findings)))
    document = {"version": _VERSION, "findings": [entry._asdict() for entry in entries]}
    try:
        replace_file(
            os.path.join(project.root, BASELINE_NAME),
            f"{json.dumps(document, indent=2)}\n".encode(),
        )
    except OSError as error:
        raise UsageError(
            f"{project.shown(BASELINE_NAME)}: cannot write: {error.strerror}"
        ) from None


def split_known(
    findings: Iterable[Finding], baseline: Counter[Entry]
) -> tuple[list[Finding], list[Finding], list[Entry]]:
    """The new findings, the known ones, and the entries that match nothing."""
    left = baseline.copy()
    new: list[Finding] = []
    known: list[Finding] = []
    for finding in findings:
        entry = entry_for(finding)
        (known if left[entry] > 0 else new).append(finding)
        left[entry] -= 1
    return new, known, list(left.elements())
