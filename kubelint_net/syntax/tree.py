"""The values of YAML and JSON. Scalars stay as they were typed, and any path may be asked for."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import HOLE, Text

MAX_DEPTH = 100
_NULLS = frozenset(("", "~", "null", "Null", "NULL"))
_TRUE = frozenset(("true", "yes", "on", "y", "1"))
_FALSE = frozenset(("false", "no", "off", "n", "0"))


class Document(NamedTuple):
    """`is_open` when a template may add keys; values in `conditional` spans may not be there."""

    text: Text
    is_open: bool = False
    conditional: tuple[tuple[int, int], ...] = ()
    is_retried: bool = False  # by the slow YAML parser


class Node:
    """A value that is absent. It keeps the place of the nearest key that is there."""

    __slots__ = ("document", "end", "key", "start", "tag")

    def __init__(self, document: Document, start: int, end: int, tag: str = "") -> None:
        self.document = document
        self.start = start
        self.end = end
        self.tag = tag
        self.key: Scalar | None = None

    def __bool__(self) -> bool:
        return False

    def __getitem__(self, name: str) -> Node:
        anchor = self._anchor()
        return Node(anchor.document, anchor.start, anchor.end)

    def __iter__(self) -> Iterator[Node]:
        return iter(())

    def __contains__(self, name: str) -> bool:
        return False

    def items(self) -> Iterator[tuple[Scalar, Node]]:
        return iter(())

    def any_case(self, name: str) -> Node:
        """Look a key up as Go's JSON decoder does: in any case, and the last one wins."""
        matches = [value for key, value in self.items() if key.value.lower() == name.lower()]
        return matches[-1] if matches else self[name]

    def get(self, path: str, *, any_case: bool = False) -> Node:
        """Follow a dotted path."""
        node = self
        for name in path.split("."):
            node = node.any_case(name) if any_case else node[name]
        return node

    def _anchor(self) -> Node:
        return self if self.key is None else self.key

    @property
    def span(self) -> Text:
        return self.document.text[self.start : self.end]

    @property
    def anchor(self) -> Text:
        """What to point at for this value as a whole: its key."""
        return self._anchor().span

    @property
    def text(self) -> Text | None:
        """The scalar's value; None when there is none."""
        return self.anchor.as_hole() if self.document.is_open else None

    @property
    def string(self) -> str:
        return ""

    @property
    def boolean(self) -> bool | None:
        value = self.string.lower()
        return True if value in _TRUE else False if value in _FALSE else None

    @property
    def integer(self) -> int | None:
        return int(self.string) if re.fullmatch(r"-?[0-9]{1,18}", self.string) else None

    def text_or(self, default: str, whose: str) -> Text:
        """The value, or a tool's default where it is absent or empty."""
        return self.text or self.anchor.standing_for(default, whose)

    def texts(self) -> list[Text]:
        """The values of a list, or the one value of a scalar, without the empty ones."""
        return [text for node in (list(self) or [self]) if (text := node.text)]

    def walk(self) -> Iterator[Node]:
        """This node and all below it, each once however many aliases it has."""
        seen: set[int] = set()
        pending: list[Node] = [self]
        while pending:
            node = pending.pop()
            if id(node) not in seen:
                seen.add(id(node))
                yield node
                if type(node) is not Scalar:
                    pending += reversed([*node, *[value for _, value in node.items()]])


class Scalar(Node):
    """`style` is YAML's indicator: empty for a plain scalar, else a quote, `|` or `>`."""

    __slots__ = ("_text", "style", "value")

    def __init__(
        self, document: Document, start: int, end: int, value: str, style: str = "", tag: str = ""
    ) -> None:
        self.document, self.start, self.end, self.tag, self.key = document, start, end, tag, None
        self.value = value
        self.style = style
        self._text: Text | None = None

    @classmethod
    def of(cls, text: Text) -> Scalar:
        return cls(Document(text), 0, len(text), text.value)

    def __bool__(self) -> bool:
        return bool(self.style) or self.value not in _NULLS

    def __getitem__(self, name: str) -> Node:
        # What lies below an unknown value is unknown.
        text = self.text if HOLE in self.value or self.document.conditional or not self else None
        return self if text and text.has_hole else super().__getitem__(name)

    @property
    def is_conditional(self) -> bool:
        spans = self.document.conditional
        return bool(spans) and any(start < self.end and self.start < end for start, end in spans)

    @property
    def string(self) -> str:
        is_absent = not self.style and self.value in _NULLS
        return (
            "" if is_absent or (self.document.conditional and self.is_conditional) else self.value
        )

    @property
    def text(self) -> Text | None:
        if not self:
            return super().text
        if self.is_conditional:
            return self.span.as_hole()
        if self._text is None:
            self._text = _align(self.span, self.value, self.style)
        return self._text


class Sequence(Node):
    __slots__ = ("children",)

    def __init__(self, document: Document, start: int, tag: str = "") -> None:
        super().__init__(document, start, start + 1, tag)
        self.children: list[Node] = []

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> Iterator[Node]:
        return iter(self.children)

    @property
    def text(self) -> Text | None:
        return None


class Mapping(Node):
    """The last of two equal keys wins; `overwritten` keeps the values that lost."""

    __slots__ = ("entries", "overwritten")

    def __init__(self, document: Document, start: int, tag: str = "") -> None:
        super().__init__(document, start, start + 1, tag)
        self.entries: dict[str, tuple[Scalar, Node]] = {}
        self.overwritten: list[tuple[Scalar, Node]] = []

    def put(self, key: Scalar, value: Node) -> None:
        if value.key is None:
            value.key = key
        if key.value in self.entries:
            self.overwritten.append(self.entries[key.value])
        self.entries[key.value] = (key, value)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, name: str) -> bool:
        return name in self.entries

    def __getitem__(self, name: str) -> Node:
        entry = self.entries.get(name)
        return entry[1] if entry else super().__getitem__(name)

    def items(self) -> Iterator[tuple[Scalar, Node]]:
        return iter(self.entries.values())

    def _anchor(self) -> Node:
        if self.key is None and self.entries:
            return self["kind"] if "kind" in self else next(self.items())[0]
        return super()._anchor()

    @property
    def text(self) -> Text | None:
        return None


def _align(span: Text, value: str, style: str) -> Text:
    """Find where a scalar's characters stand, past its quotes, indentation and folds."""
    raw = span.value
    if raw == value:
        return span
    if not value.strip():
        return span.standing_for(value)
    properties = re.match(r"(?:[!&]\S*\s+)+", raw)  # a tag or an anchor
    cursor = properties.end() if properties else 0
    if style in ("|", ">"):
        cursor = raw.find("\n", cursor) + 1
    elif raw.startswith(('"', "'"), cursor):
        cursor += 1
    if (whole := raw.find(value, cursor)) >= 0:
        return span[whole : whole + len(value)]
    pieces, gap_end = [], -1
    for piece in re.findall(r"[^\n]+|\n" if style == "|" else r"[^\s\"'\\]+|[\s\S]", value):
        # Only blanks and escapes stand between one piece and the next.
        if cursor >= gap_end and (gap := _GAP.match(raw, cursor)):
            gap_end = gap.end()
        found = raw.find(piece, cursor, gap_end + len(piece))
        if found < 0:
            pieces.append(span[cursor : cursor + 1].standing_for(piece))
        else:
            cursor = found + len(piece)
            pieces.append(span[found:cursor])
    return Text.join(pieces)


_GAP = Pattern(r"(?:\s|\\[\s\S]|')*+")
