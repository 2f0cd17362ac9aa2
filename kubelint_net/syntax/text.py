"""Strings that remember where each character was written."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from operator import itemgetter
from typing import Any, NamedTuple

from kubelint_net.model.location import DIRECT, Location, Way
from kubelint_net.model.pattern import AnyPattern, Pattern, as_pattern
from kubelint_net.model.violation import Edit, Problem

# Stands for a character that cannot be known. YAML and JSON take it for an ordinary letter.
HOLE = "\ue000"
UNDECODED = "\ufffd"
_MAY_BE_ADDRESS = Pattern(r"\d\.\d|::")
_MOST_TRACED = 20


def with_line_feeds(content: str) -> str:
    """Where a lone CR ends the first line, each is a line end. Every place stays."""
    if "\r" in content and re.match(r"[^\r\n]*+\r++(?!\n)", content):
        return re.sub(r"\r(?!\n)", "\n", content)
    return content


class Source:
    """A decoded file. `results` are what has been worked out from it: see `remembered`."""

    def __init__(self, path: str, content: str) -> None:
        self.path = path
        self.content = content
        self.results: dict[Hashable, tuple[Text, Any]] = {}

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.content.split("\n"))]

    def position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1

    def line(self, number: int) -> str:
        """As much of it as could ever be shown."""
        starts = self._line_starts
        if number >= len(starts):
            return ""
        start = starts[number - 1]
        return self.content[start : min(starts[number] - 1, start + 10_000)].removesuffix("\r")

    def text(self) -> Text:
        size = len(self.content)
        return Text(self.content, (_Run(0, size, self, 0, size),))


class Gap(NamedTuple):
    """Why a value is not known. `variable` is the name whose value would fill it.

    It `is_input` if a user may give it, or not: an argument, a prompt, a variable that is not set.
    `damage` is the syntax error that hides it, which is reported if the value is a cluster's.
    `meant` is a name like the variable's that is set.
    """

    reason: str
    variable: str = ""
    is_input: bool = False
    damage: Problem | None = None
    meant: str = ""


class _Run(NamedTuple):
    """`length` characters of a Text, from `offset`, that were written at `start:end`."""

    offset: int
    length: int
    source: Source
    start: int
    end: int
    default: str = ""
    way: Way = DIRECT
    gap: Gap | None = None

    def cut(self, begin: int, stop: int) -> _Run:
        """The part within `begin:stop` of the Text. A computed run keeps its whole span."""
        offset, length, source, start, end, default, way, gap = self
        left = begin - offset if begin > offset else 0
        right = max(stop - offset, left) if stop - offset < length else max(length, left)
        if end - start == length and not default:
            start, end = start + left, start + right
        offset = offset - begin if offset > begin else 0
        return _new_run(_Run, (offset, right - left, source, start, end, default, way, gap))


_new_run, _offset = tuple.__new__, itemgetter(0)


class Text:
    """A string that keeps its places through slicing and joining, even across files."""

    __slots__ = ("_runs", "value")

    def __init__(self, value: str, runs: tuple[_Run, ...]) -> None:
        self.value = value
        self._runs = runs

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Text({self.value!r})"

    def __len__(self) -> int:
        return len(self.value)

    def __getitem__(self, span: slice) -> Text:
        begin, stop, _ = span.indices(len(self.value))
        stop = stop if stop > begin else begin
        runs = self._runs
        _, length, source, start, end, default, way, gap = runs[0]
        if len(runs) == 1 and end - start == length and not default:  # nearly every slice
            fields = 0, stop - begin, source, start + begin, start + stop, "", way, gap
            return Text(self.value[begin:stop], (_new_run(_Run, fields),))
        first = bisect_right(runs, begin, key=_offset) - 1
        if stop <= runs[first][0] + runs[first][1]:
            return Text(self.value[begin:stop], (runs[first].cut(begin, stop),))
        runs = runs[first : max(bisect_right(runs, stop - 1, key=_offset), first + 1)]
        return Text(self.value[begin:stop], tuple([run.cut(begin, stop) for run in runs]))

    @staticmethod
    def join(pieces: Iterable[Text]) -> Text:
        """Join at least one piece."""
        given = list(pieces)
        filled = [piece for piece in given if piece.value] or given[:1]
        if len(filled) == 1:
            return filled[0]
        runs, offset = list(filled[0]._runs), len(filled[0].value)
        for piece in filled[1:]:
            runs += [_new_run(_Run, (run[0] + offset, *run[1:])) for run in piece._runs]
            offset += len(piece.value)
        return Text("".join([piece.value for piece in filled]), tuple(runs))

    @staticmethod
    def terminated(pieces: Iterable[Text], ending: str) -> Text:
        """Join at least one piece, with `ending` after each."""
        return Text.join(t for piece in pieces for t in (piece, piece[-1:].standing_for(ending)))

    @property
    def origin(self) -> tuple[Source, int]:
        """The file in which it starts, and the offset there."""
        return self._runs[0][2:4]

    @property
    def home(self) -> tuple[Source, Hashable]:
        """The file in which it starts, and what tells it from nearly all others there."""
        first = self._runs[0]
        return first[2], (first[3], len(self.value), len(self._runs))

    def is_same(self, other: Text) -> bool:
        """Whether the two have the same characters, from the same places."""
        return self._runs == other._runs and self.value == other.value

    def is_interchangeable(self, other: Text) -> bool:
        """Whether they are the same, and also came the same way."""
        pairs = zip(self._runs, other._runs, strict=True)
        return self.is_same(other) and all(a.way.is_same(b.way) for a, b in pairs)

    def _span(self) -> _Run:
        first = self._runs[0]
        if len(self._runs) == 1:
            return first
        end = first.end
        for run in self._runs[1:]:
            # A piece that was put in from far away is not part of this place.
            if run.source is first.source and 0 <= run.start - end < 200:
                end = run.end
        return _Run(0, len(self.value), first.source, first.start, end, *first[5:])

    @property
    def at(self) -> Location:
        span = self._span()
        source = span.source
        start, end = source.position(span.start), source.position(span.end)
        return Location(source.path, *start, *end, span.default, span.way)

    @property
    def places(self) -> list[Location]:
        """Where each of its pieces was written."""
        if len(self._runs) == 1:
            return [self.at]
        return [self[run.offset : run.offset + run.length].at for run in self._runs]

    @property
    def way(self) -> Way:
        return self._runs[0].way

    @property
    def written(self) -> str:
        """What stands in the file at this place."""
        span = self._span()
        return span.source.content[span.start : span.end]

    @property
    def weight(self) -> int:
        """What copying it costs, in characters: each piece has a place of its own."""
        return len(self.value) + 20 * len(self._runs)

    @property
    def has_hole(self) -> bool:
        return HOLE in self.value

    def standing_for(self, value: str, default: str = "") -> Text:
        """Another value at this place: an escape's meaning, a result, or a tool's default."""
        span = self._span()
        if default:
            return Text(value, (_Run(0, len(value), *span[2:5], default),))
        return Text(value, (_new_run(_Run, (0, len(value), *span[2:])),))

    def explained(self, gap: Gap) -> Text:
        """The same characters, with the reason to give if they prove to be unknown."""
        return Text(self.value, tuple([_new_run(_Run, (*run[:-1], gap)) for run in self._runs]))

    @property
    def gap(self) -> Gap | None:
        """That of its first hole, if a reason was given."""
        index = max(self.value.find(HOLE), 0)
        return self._runs[bisect_right(self._runs, index, key=_offset) - 1].gap

    def via(self, reference: Text) -> Text:
        """The same text, once it has passed a reference to it. Only addresses keep their way."""
        if not _MAY_BE_ADDRESS.search(self.value, 0, 200) or len(self._runs) > _MOST_TRACED:
            return self
        step = reference.at[:2]
        return Text(self.value, tuple(run._replace(way=run.way.then(step)) for run in self._runs))

    def as_fallback(self, name: str) -> Text:
        """It counts because nothing sets this variable."""
        runs = (run._replace(way=Way(run.way.steps, name)) for run in self._runs)
        return Text(self.value, tuple(runs))

    def edit(self, new: str) -> Edit | None:
        """None unless the file holds these very characters, bare or in quotes."""
        written = self.written
        if self.at.default or written not in (self.value, f'"{self.value}"', f"'{self.value}'"):
            return None
        return Edit(self.at, written, written.replace(self.value, new, 1))

    def masked(self, value: str) -> Text:
        """Other characters in the same places."""
        return Text(value, self._runs)

    def as_hole(self) -> Text:
        return self.standing_for(HOLE * max(len(self.value), 1))

    def strip(self, characters: str = " \t\r\n") -> Text:
        left = len(self.value) - len(self.value.lstrip(characters))
        right = len(self.value.rstrip(characters))
        return self if (left, right) == (0, len(self.value)) else self[left:right]

    def split(self, separator: str) -> list[Text]:
        if separator not in self.value:
            return [self]
        pieces, start = [], 0
        for piece in self.value.split(separator):
            pieces.append(self[start : start + len(piece)])
            start += len(piece) + len(separator)
        return pieces

    def partition(self, separator: str) -> tuple[Text, Text | None]:
        index = self.value.find(separator)
        return (self, None) if index < 0 else (self[:index], self[index + len(separator) :])

    def lines(self) -> list[Text]:
        return [line[:-1] if line.value.endswith("\r") else line for line in self.split("\n")]

    def group(self, match: re.Match[str], group: int | str = 0) -> Text:
        return self[match.start(group) : match.end(group)]

    def replace(self, pattern: AnyPattern, by: Callable[[re.Match[str]], Text]) -> Text:
        pieces: list[Text] = []
        cursor = 0
        for match in as_pattern(pattern).finditer(self.value):
            pieces += (self[cursor : match.start()], by(match))
            cursor = match.end()
        return Text.join((*pieces, self[cursor:])) if pieces else self

    def find_all(self, pattern: AnyPattern, group: int = 0) -> Iterator[Text]:
        return (self.group(match, group) for match in as_pattern(pattern).finditer(self.value))

    def find(self, pattern: AnyPattern, group: int = 0) -> Text | None:
        match = as_pattern(pattern).search(self.value)
        return self.group(match, group) if match else None


def quoted(text: Text | str, limit: int = 60) -> str:
    """A value as a message shows it: in backticks, on one line, and short."""
    value = re.sub(f"{HOLE}+", "…", str(text)).replace("\n", "\\n").replace("\r", "\\r")
    return f"`{value}`" if len(value) <= limit else f"`{value[:limit]}…`"
