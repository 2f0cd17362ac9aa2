"""The files that one run writes, on each machine, over those of the project."""

from __future__ import annotations

import posixpath
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.machine import Machine
from kubelint_net.artifacts.origin import SAVED, Origin
from kubelint_net.evaluate.choices import UndecidedError
from kubelint_net.expand.locating import locate
from kubelint_net.model.branches import clash
from kubelint_net.model.record import Record, field
from kubelint_net.syntax.text import HOLE, Text

if TYPE_CHECKING:
    from kubelint_net.expand.run import Run

# Where the project is taken to lie. Nobody writes this path, and it holds no delimiter of sed.
ROOT = "/_"
# How many versions back the other branch's is looked for. A log file has thousands.
_MOST_RIVALS = 20


class Path(NamedTuple):
    """An absolute path on a machine, and the file that names it."""

    machine: Machine | None
    path: str
    named_in: File

    @property
    def key(self) -> tuple[object, str]:
        return self.machine and (self.machine.label or self.machine), self.path


class Version(Record):
    """What a path held at one time. `file` is the project's file that it is, or was made from.

    It `is_changed` unless it is that file as it was saved. It `is_spent` once an edit or a copy has
    taken its place, but is read all the same if a program was given it before.
    """

    text: Text
    file: File | None = None
    parents: list[Version] = field(default_factory=list)
    is_changed: bool = True
    is_in_doubt: bool = False
    is_spent: bool = False
    is_given: bool = False
    # Set once it is written.
    place: Path | None = None
    origin: Origin = SAVED


class Disks:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._versions: dict[tuple[object, str], list[Version]] = {}
        self._saved: dict[str, Version] = {}
        # Texts on their way through a pipe, by identity.
        self._streams: dict[int, Version] = {}

    def find(self, place: Path, *, by_name: bool = True) -> list[Version]:
        """What a path holds now. Several are files of the project that it may equally mean."""
        if version := self._written(place):
            return [version]
        workspace = self._run.expansion.workspace
        inside = place.path.removeprefix(f"{ROOT}/")
        if file := workspace.open(inside):
            return [self._as_saved(file)]
        if place.machine and place.path.startswith(f"{ROOT}/"):  # a shared folder
            return self.find(place._replace(machine=None), by_name=by_name)
        if not by_name or place.path == "/etc/hosts":
            return []
        entry = self._run.entry

        def is_there(file: File) -> bool:
            """A unit also finds what was written along with it."""
            is_sibling = entry.path != entry.host == file.host and file.lands_at == place.path
            return file.path == file.host or (is_sibling and self._run.at_boot)

        found = locate(workspace, place.named_in, inside, is_there)
        return [self._as_saved(file) for file in found] or self.generated(place)

    def generated(self, place: Path) -> list[Version]:
        """What an earlier entry has left under that name, in the same tree."""
        made = self._run.expansion.generated.get(posixpath.basename(place.path), {})
        return [
            Version(text, file, is_changed=False)
            for (path, _), (text, file) in made.items()
            if f"{ROOT}/{place.named_in.host}".startswith(f"{posixpath.dirname(path)}/")
            or path == place.path
        ]

    def _written(self, place: Path) -> Version | None:
        """The last that may be there. Raises UndecidedError if two branches wrote their own."""
        assumptions = self._run.assumptions
        versions = self._versions.get(place.key, ())
        viable = (
            v for v in reversed(versions) if not clash(assumptions.branches, v.origin.branches)
        )
        if (last := next(viable, None)) is None:
            return None
        guard = tuple(b for b in last.origin.branches if b not in assumptions.branches)
        rivals = (
            each for each in islice(viable, _MOST_RIVALS) if clash(guard, each.origin.branches)
        )
        if guard and (rival := next(rivals, None)) and assumptions.may_fork(has_addresses=True):
            other = tuple(b for b in rival.origin.branches if b not in assumptions.branches)
            raise UndecidedError([other, guard], has_addresses=True)
        return last

    def _as_saved(self, file: File) -> Version:
        if file.path not in self._saved:
            self._saved[file.path] = Version(file.as_saved, file, is_changed=False)
        return self._saved[file.path]

    def stream(self, version: Version) -> Text:
        """Its text, which is known again wherever it arrives."""
        version.text = version.text[:]
        self._streams[id(version.text)] = version
        return version.text

    def source_of(self, text: Text | None) -> Version | None:
        found = self._streams.get(id(text))
        return found if found and found.text is text else None

    def edited(self, text: Text, parents: list[Version], *, is_in_doubt: bool = False) -> Version:
        file = next((each.file for each in parents if each.file), None)
        is_in_doubt |= any(each.is_in_doubt for each in parents)
        return Version(text, file, parents, is_in_doubt=is_in_doubt)

    def write(self, place: Path, content: Version, origin: Origin) -> Version:
        """`content` may be a file that is copied, or an edit that has not landed yet."""
        self._run.budget.spend(characters=len(content.text))
        version = self.edited(content.text, [content])
        version.is_changed = content.is_changed
        inherited = (b for each in (content, *content.parents) for b in each.origin.branches)
        branches = tuple(dict.fromkeys((*inherited, *origin.branches)))
        version.place, version.origin = place, origin._replace(branches=branches)
        pending = [content]
        for each in pending if content.is_changed else ():
            if not each.is_spent:
                each.is_spent = True
                pending += each.parents
        self._versions.setdefault(place.key, []).append(version)
        return version

    def written(self) -> list[Version]:
        return [version for versions in self._versions.values() for version in versions]

    def hand_over(self) -> None:
        """Offer what was written. A plain copy of a project's file is read where it was saved."""
        expansion = self._run.expansion
        expansion.superseded.update(
            path for path, saved in self._saved.items() if saved.is_spent and not saved.is_given
        )
        for version in self.written():
            if version.is_changed and (version.is_given or not version.is_spent):
                self._offer(version)

    def _offer(self, version: Version) -> None:
        assert version.place is not None
        expansion, source, path = self._run.expansion, version.file, version.place.path
        is_in_place = source is not None and path == f"{ROOT}/{source.path}"
        if source and is_in_place and source.text is source.as_saved and not source.is_rewritten:
            source.text, source.is_rewritten = version.text, version.is_in_doubt
            expansion.superseded.discard(source.path)
            expansion.artifacts.append(source)
            return
        name = path.removeprefix(f"{ROOT}/")
        if source and (HOLE in posixpath.basename(name) or name.startswith("/dev/")):
            name = posixpath.join(posixpath.dirname(name), source.name)
        if path.startswith(f"{ROOT}/") and not version.is_in_doubt and HOLE not in path:
            generated = expansion.generated.setdefault(posixpath.basename(path), {})
            generated[path, version.text.value] = version.text, source
        host = source or version.place.named_in
        if made := expansion.embed(host, name, version.text, version.origin):
            made.is_rewritten |= version.is_in_doubt
