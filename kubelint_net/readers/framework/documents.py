"""Parse only those YAML and JSON documents of a file that the current reader wants."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from kubelint_net.artifacts.file import NOT_UNICODE, File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.evaluate.placeholders import substituted
from kubelint_net.evaluate.trees import with_value
from kubelint_net.model.pattern import Pattern, as_pattern
from kubelint_net.model.violation import MalformedError, Problem, problem
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.documents import parse_data, split_documents
from kubelint_net.syntax.limits import LimitError, ParsingBudget
from kubelint_net.syntax.markers import holds
from kubelint_net.syntax.outline import outline
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node, Scalar

_STARTS_AS_DATA = Pattern(
    r"(?:[ \t\r]*(?:#.*|---.*|%.*|\{[{%#].*)?\n)*+\s*(?:[\w\"'./-]+[ \t]*:|[{\[]|- )"
)
_MOST_DOCUMENTS, _HEAD = 20_000, 2**16
_KIND = r"kind\W{1,80}?(?:[&!][\w-]++\W{1,80}?){0,2}"
_OBJECT_HEAD = Pattern(r"(?m)^(?:apiVersion|kind)\b")
# A word alone on its line, or one after @ or %, is what sed will replace.
_STAND_IN = Pattern(r"(?m)^[ \t]*(?:\$\w+|__\w+__|[A-Z_]{4,}|\.{3,}|…+)\s*$|\s[@%]+\w+[@%]")


class _Sought(NamedTuple):
    markers: tuple[str, ...]
    wanted: str
    unless: str
    as_written: bool

    def fits(self, text: Text) -> bool:
        if not any(holds(text.value, marker) for marker in self.markers):
            return False
        if self.unless and re.search(self.unless, f"\n{text.value}"):
            return False
        if self.as_written:
            return bool(re.search(self.wanted, text.value))
        return _shows(text, self.wanted)


def documents(
    file: File,
    reading: Reading,
    wanted: str,
    ours: Pattern | None,
    *,
    markers: tuple[str, ...] = (),
    templated: bool = True,
    unless: str = "",
    as_written: bool = False,
) -> Iterator[Node]:
    """Those that hold a marker (by default the reader's), and match `wanted` but not `unless`.

    One that cannot be parsed is given up if it matches `ours`, and else is another program's.
    A `wanted` that fits any spelling is sought `as_written`: a long outline is slow to make.
    """
    budget = reading.once(file.path, ParsingBudget, ParsingBudget)
    if _separators(file.text) > _MOST_DOCUMENTS:
        error = LimitError(file.text[:1], f"it holds more than {_MOST_DOCUMENTS:,} documents")
        _fail(error, file.text[:_HEAD], file, reading, ours, templated)
        return
    is_named = format_of(file) is Format.DATA or reading.reader.owns_name(file.path)
    sought = _Sought(markers or reading.reader.markers, wanted, unless, as_written)
    for text in _matching(file.text, sought, is_named):
        filled = substituted(text, reading.variables) if templated else text
        parse = partial(
            parse_data, filled, as_json=file.name.endswith(".json"), templated=templated
        )
        try:
            root = budget.spend(file.text, text, parse)
        except MalformedError as error:
            _fail(error, text, file, reading, ours, templated)
            if isinstance(error, LimitError):  # one such finding is enough for a file
                return
            continue
        if mistake := _undecodable_value(file, root):
            reading.part(file).report(mistake)
        yield root


def _fail(
    error: MalformedError,
    text: Text,
    file: File,
    reading: Reading,
    ours: Pattern | None,
    templated: bool,
) -> None:
    if ours and _shows(text, ours):
        is_template = file.is_template or (templated and _is_template(text, error))
        piece = None if isinstance(error, LimitError) else text
        reading.give_up(file, None if is_template else error.problem, piece)
    elif isinstance(error, LimitError):
        reading.skipped[file.host] = str(error)


def damage_in_other_objects(file: File) -> Problem | None:
    """One broken object stops its tool, even if no reader wants that object."""
    if file.is_template or not 0 < _separators(file.text) <= _MOST_DOCUMENTS:
        return None
    return _first_broken_object(file.text)


@remembered
def _first_broken_object(whole: Text) -> Problem | None:
    from kubelint_net.syntax.yaml import is_plainly_valid

    budget = ParsingBudget()
    for text in () if is_plainly_valid(whole) else split_documents(whole):
        try:
            if not is_plainly_valid(text) and _shows(text, _OBJECT_HEAD):
                budget.spend(whole, text, partial(parse_data, text))
        except LimitError:
            return None
        except MalformedError as error:
            if not _is_template(text, error):
                return error.problem
    return None


@remembered
def _separators(whole: Text) -> int:
    return whole.value.count("\n---")


@remembered
def _matching(whole: Text, sought: _Sought, is_named: bool) -> list[Text]:
    """Unless its name says that a file is data, its start must: notes and scripts quote YAML."""
    texts = split_documents(whole) if is_named or _STARTS_AS_DATA.match(whole.value) else ()
    return list(filter(sought.fits, texts))


def _shows(text: Text, pattern: str | Pattern) -> bool:
    search = as_pattern(pattern).search
    return bool(search(text.value) or search(outline(text)))


def _undecodable_value(file: File, root: Node) -> Problem | None:
    if file.encoding != NOT_UNICODE or file.name.endswith(".json"):
        return None
    texts = (node.text for node in root.walk() if "#" not in node.string)
    for foreign in (text.find(r"[^\x00-\x7f\ue000]+") for text in texts if text):
        if foreign:
            message = "this value is not UTF-8, so the file cannot be parsed as YAML"
            return problem("unreadable-file", foreign.at, message, "save the file as UTF-8")
    return None


def _is_template(text: Text, error: MalformedError) -> bool:
    """Whether what will be put in may mend the error. A value far from it cannot."""
    masked = mask_templates(text)
    if masked.is_open or masked.conditional or text.has_hole:
        return True
    reach = max(error.problem.at.line - text.at.line, 0) + 1
    lines = zip(text.value.split("\n")[:reach], masked.text.value.split("\n"), strict=False)
    nearby = [pair for pair in lines if pair[0].strip()[:1] not in ("", "#")][-2:]
    return any(line != blanked or _STAND_IN.search(line) for line, blanked in nearby)


def objects(
    file: File, reading: Reading, *kinds: str, markers: tuple[str, ...] = ()
) -> Iterator[Node]:
    """The Kubernetes objects of these kinds, which may be patterns, also from inside a List."""
    wanted = rf"{_KIND}(?:{'|'.join(kinds)})\b"
    for document in documents(
        file, reading, wanted, _OBJECT_HEAD, markers=markers, as_written=True
    ):
        is_list = document["kind"].string.endswith("List")
        for candidate in document["items"] if is_list else [document]:
            if re.fullmatch("|".join(kinds), candidate["kind"].string) and candidate["apiVersion"]:
                yield _in_namespace(candidate, file)


def _in_namespace(found: Node, file: File) -> Node:
    """With the namespace that it is deployed to."""
    deployment, own = file.origin.deployment, found["metadata"]["namespace"]
    namespace = deployment and (deployment.namespace or own.string or deployment.default_namespace)
    if not namespace or namespace == own.string:
        return found
    place = own.anchor
    steps = [place.standing_for("metadata"), place.standing_for("namespace")]
    metadata = with_value(found["metadata"], steps[1:], Scalar.of(place.standing_for(namespace)))
    return with_value(found, steps[:1], metadata)


def group_of(node: Node) -> str:
    """An object's API group; empty for the core group."""
    return node["apiVersion"].string.rpartition("/")[0]
