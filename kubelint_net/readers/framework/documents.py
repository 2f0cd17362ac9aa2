"""Parse only those YAML and JSON documents of a file that the current reader wants."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from kubelint_net.model.violation import MalformedError, Problem, problem
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.json import parse_json
from kubelint_net.syntax.limits import LimitError, ParsingTime
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.templates import has_template, mask_templates
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Document, Node
from kubelint_net.workspace.file import File

_STARTS_AS_DATA = re.compile(
    r"(?:[ \t\r]*(?:#.*|---.*|%.*|\{[{%#].*)?\n)*+\s*(?:[\w\"'./-]+[ \t]*:|[{\[]|- )"
)
_MOST_DOCUMENTS, _HEAD = 20_000, 2**16
_OBJECT_HEAD = re.compile(r'(?m)^apiVersion[ \t]*:|\A\s*\{[\s\S]{0,200}"apiVersion"')


@remembered
def parse_data(text: Text, *, as_json: bool = False, templated: bool = True) -> Node:
    """With `templated`, the expressions of any template language become holes."""
    document = mask_templates(text) if templated else Document(text)
    if as_json:
        return parse_json(document)
    from kubelint_net.syntax.yaml import parse_yaml

    return parse_yaml(document)


def documents(
    file: File,
    reading: Reading,
    wanted: str,
    ours: re.Pattern[str] | None,
    *,
    markers: tuple[str, ...] = (),
    templated: bool = True,
) -> Iterator[Node]:
    """The documents that hold a marker (by default, one of the reader's) and match `wanted`.

    One that cannot be parsed is given up if it matches `ours`, and else is another program's.
    """
    clock = reading.once(file.path, ParsingTime, ParsingTime)
    if _separators(file.text) > _MOST_DOCUMENTS:
        error = LimitError(file.text[:1], f"it holds more than {_MOST_DOCUMENTS:,} documents")
        _fail(error, file.text[:_HEAD], file, reading, ours, templated)
        return
    for text in _matching(file.text, markers or reading.reader.markers, wanted):
        filled = substituted(text, file, reading) if templated else text
        parse = partial(
            parse_data, filled, as_json=file.name.endswith(".json"), templated=templated
        )
        try:
            root = clock.spend(file.text, parse)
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
    ours: re.Pattern[str] | None,
    templated: bool,
) -> None:
    if ours and ours.search(text.value):
        is_template = file.is_template or (templated and _is_template(text, error))
        reading.give_up(file, None if is_template else error.problem)
    elif isinstance(error, LimitError):
        reading.skipped[file.host] = str(error)


@remembered
def _separators(whole: Text) -> int:
    return whole.value.count("\n---")


@remembered
def _matching(whole: Text, markers: tuple[str, ...], wanted: str) -> list[Text]:
    texts = split_documents(whole) if _STARTS_AS_DATA.match(whole.value) else ()
    marked = (text for text in texts if any(map(text.value.__contains__, markers)))
    return [text for text in marked if re.search(wanted, text.value)]


def _undecodable_value(file: File, root: Node) -> Problem | None:
    if file.encoding.startswith("utf") or file.name.endswith(".json"):
        return None
    texts = (node.text for node in root.walk() if "#" not in node.string)
    for foreign in (text.find(r"[^\x00-\x7f\ue000]+") for text in texts if text):
        if foreign:
            message = "this value is not UTF-8, so the file cannot be parsed as YAML"
            return problem("unreadable-file", foreign.at, message, "save the file as UTF-8")
    return None


def _is_template(text: Text, error: MalformedError) -> bool:
    line = error.problem.at.line - text.at.line
    nearby = "\n".join(text.value.split("\n")[max(line - 1, 0) : line + 1])
    # A word alone on its line, or one after @ or %, is what sed will replace.
    stand_in = re.search(
        r"(?m)^[ \t]*(?:\$\w+|__\w+__|[A-Z_]{4,}|\.{3,}|…+)\s*$|\s[@%]+\w+[@%]", nearby
    )
    return has_template(text) or bool(stand_in)


def split_documents(text: Text) -> Iterator[Text]:
    start = 0
    for marker in re.finditer(r"\n(?=---(?:\s|$))", text.value):
        yield text[start : marker.end()]
        start = marker.end()
    yield text[start:]


def objects(
    file: File, reading: Reading, *kinds: str, markers: tuple[str, ...] = ()
) -> Iterator[Node]:
    """The Kubernetes objects of these kinds, also from inside a List."""
    wanted = rf"""kind["']?\s*:\s*(?:&[\w-]+\s+)?["']?(?:{"|".join(kinds)})\b"""
    for document in documents(file, reading, wanted, _OBJECT_HEAD, markers=markers):
        is_list = document["kind"].string.endswith("List")
        for candidate in document["items"] if is_list else [document]:
            if candidate["kind"].string in kinds and candidate["apiVersion"]:
                yield candidate


def group_of(node: Node) -> str:
    """An object's API group; empty for the core group."""
    return node["apiVersion"].string.rpartition("/")[0]


def decoded(text: Text) -> Text | None:
    """Base64, as text that stands at the place of the whole."""
    import base64

    try:
        return text.standing_for(
            base64.b64decode("".join(text.value.split()), validate=True).decode()
        )
    except ValueError:
        return None


def substituted(text: Text, file: File, reading: Reading) -> Text:
    return (
        reading.substitutions(text, file) if reading.substitutions and "${" in text.value else text
    )
