"""YAML as located trees, built from the C parser's events."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ruamel.yaml import YAML, events
from ruamel.yaml.cyaml import CBaseLoader
from ruamel.yaml.error import YAMLError

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.limits import MAX_VALUES, too_deep, too_many_values
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import UNDECODED, Text
from kubelint_net.syntax.tree import MAX_DEPTH, Document, Mapping, Node, Scalar, Sequence

T = TypeVar("T")
_LONGEST_RETRIED = 300_000  # the pure parser is fifty times slower
# A tag overrules the quotes, or the lack of them.
_TEXT = "tag:yaml.org,2002:str"
_NOT_TEXT = frozenset(f"tag:yaml.org,2002:{name}" for name in ("int", "float", "bool", "null"))
_MOST_BRACKETS = 2_000  # with no depth limit, the time grows with the square of the nesting
# The C parser refuses a colon inside a word in [ ] or { }, as in [fd00::/64] or [--listen=:80].
_COLON_IN_WORD = Pattern(r"""(!<[^>\n]*>)|(?<!["'\]}\\]):(?![\s,\[\]{}]|$)""")
_HIDDEN_COLON = "\ue001"
_ONE = "remove this line"
_HINTS = {
    "<document start>": "remove what stands before the YAML, or line this up with the first key",
    "cannot start any token": "indent with spaces, and quote a value that starts with @, % or `",
    "mapping values are not allowed": "check this line's indentation, or quote a value with `: `",
    "could not find expected ':'": "a key needs a colon and a space after it",
    "expected <block end>": "line this key up with its neighbours, and check the quotes before it",
    "quoted scalar": "close the quote that opens here",
}


@remembered
def yaml_of(text: Text) -> Node:
    """For a file that is read again and again."""
    return parse_yaml(text)


def parse_yaml(source: Document | Text, *, single: bool = False) -> Node:
    """Parse the first document that holds anything. With `single`, a second one is a mistake."""
    document = source if isinstance(source, Document) else Document(source)
    content = document.text.value
    if UNDECODED in content:  # bytes of another encoding may happen to spell control characters
        content = re.sub("[\x80-\x9f\u2028\u2029\ufffe\uffff]", UNDECODED, content)
    try:
        return _quickly(content, lambda parser: _Builder(document, single).build(_events(parser)))
    except (YAMLError, UnicodeError) as error:
        if len(document.text) > _LONGEST_RETRIED:
            raise _explain(document.text, error) from None
    # The pure parser knows YAML 1.2. But it refuses a tab between tokens, which YAML allows.
    spaced = re.sub(r"(?<=\S)[ \t]+", lambda blanks: " " * len(blanks[0]), content)
    document = document._replace(is_retried=True)
    try:
        return _Builder(document, single).build(YAML(typ="safe", pure=True).parse(spaced))
    except YAMLError as error:
        raise _explain(document.text, error) from None
    except (AssertionError, ValueError, OverflowError):
        raise MalformedError("syntax-error", document.text[:1].at, "invalid YAML") from None


def is_plainly_valid(text: Text) -> bool:
    """Far quicker than building a tree. What it refuses, `parse_yaml` may still take."""
    if text.value.count("[") + text.value.count("{") > _MOST_BRACKETS:
        return False
    try:
        _quickly(text.value, CBaseLoader.raw_parse)
    except (YAMLError, UnicodeError):
        return False
    return True


def _quickly(content: str, use: Callable[[Any], T]) -> T:
    try:
        return use(CBaseLoader(content))
    except YAMLError as error:
        if "unexpected ':'" not in str(error) or _HIDDEN_COLON in content:
            raise
    hidden = _COLON_IN_WORD.sub(lambda found: found[1] or _HIDDEN_COLON, content)
    return use(_WithColons(hidden))


class _WithColons(CBaseLoader):
    def get_event(self) -> Any:
        event = super().get_event()
        if isinstance(event, events.ScalarEvent):
            event.value = event.value.replace(_HIDDEN_COLON, ":")
        return event


def _events(parser: Any) -> Iterator[Any]:
    return iter(parser.get_event, None)


def _explain(text: Text, error: Any) -> MalformedError:
    context = getattr(error, "context", None) or ""
    reason = getattr(error, "problem", None) or getattr(error, "reason", "unreadable character")
    # An unclosed quote or a missing colon shows only later; the mistake is where it began.
    began = "quoted scalar" in context or "simple key" in context or "<stream end>" in reason
    mark = (began and error.context_mark) or getattr(error, "problem_mark", None)
    index = min(mark.index if mark else getattr(error, "position", 0), len(text.value.rstrip()) - 1)
    if "mapping values" in reason or "<document start>" in reason:
        before = text.value[: text.value.rfind("\n", 0, index) + 1].rstrip()
        line = before.rpartition("\n")[2].lstrip()
        if line and not re.match(r"[-#}\]]|.*:(?:\s|$)", line):
            place = text[len(before) - len(line) : len(before)]
            message = "invalid YAML: this line is no `key: value`"
            advice = "put a colon and a space after its key, or remove it"
            return MalformedError("syntax-error", place.at, message, advice)
    hint = next((hint for sign, hint in _HINTS.items() if sign in f"{context} {reason}"), "")
    return MalformedError(
        "syntax-error", text[index : index + 1].at, f"invalid YAML: {reason}", hint
    )


class _Builder:
    """An alias shares its anchor's node and is never expanded, so it costs nothing."""

    def __init__(self, document: Document, single: bool) -> None:
        self.single = single
        self.document = document
        self.anchors: dict[str, Node] = {}
        self.values = 0
        self.open: list[tuple[Mapping | Sequence, list[Node], str | None]] = []

    def build(self, stream: Iterable[Any]) -> Node:
        root, started = Node(self.document, 0, 0), False
        for event in stream:
            if step := _STEPS.get(type(event)):
                node = step(self, event)
                self.values += node is not None
                if self.values > MAX_VALUES:
                    raise too_many_values(self._span(event))
                if node is not None and self.open:
                    self.open[-1][1].append(node)
                elif node is not None:
                    root = node
            elif isinstance(event, events.DocumentStartEvent):
                # Only here is it known that no stray text follows the document before.
                if started and self.single:
                    message = "a second YAML document starts here, in a file that may hold only one"
                    raise MalformedError("syntax-error", self._span(event).at, message, _ONE)
                if root:
                    break
                started = True
        return root

    def scalar(self, event: Any) -> Node:
        start, end = event.start_mark.index, event.end_mark.index
        tag, style = "", event.style or ""
        if event.ctag:
            tag = _tag(event)
            style = "" if tag in _NOT_TEXT else style or '"' * (tag == _TEXT)
        node = Scalar(self.document, start, end, event.value, style, tag)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def start(self, event: Any) -> None:
        if len(self.open) >= MAX_DEPTH:
            raise too_deep(self._span(event))
        kind = Mapping if isinstance(event, events.MappingStartEvent) else Sequence
        self.open.append(
            (kind(self.document, event.start_mark.index, _tag(event)), [], event.anchor)
        )

    def end(self, event: Any) -> Node:
        node, children, anchor = self.open.pop()
        _fill(node, children)
        if isinstance(node, Mapping):  # a merge key copies entries
            self.values += max(len(node.entries) - len(children) // 2, 0)
        if anchor:
            self.anchors[anchor] = node
        return node

    def alias(self, event: Any) -> Node:
        if event.anchor not in self.anchors:
            message = "invalid YAML: this alias has no complete anchor before it"
            raise MalformedError("syntax-error", self._span(event).at, message)
        return self.anchors[event.anchor]

    def _span(self, event: Any) -> Text:
        return self.document.text[event.start_mark.index : event.end_mark.index]


# Each gives the node that its event completes.
_STEPS: dict[type, Callable[[_Builder, Any], Node | None]] = {
    events.ScalarEvent: _Builder.scalar,
    events.MappingStartEvent: _Builder.start,
    events.SequenceStartEvent: _Builder.start,
    events.MappingEndEvent: _Builder.end,
    events.SequenceEndEvent: _Builder.end,
    events.AliasEvent: _Builder.alias,
}


def _tag(event: Any) -> str:
    return str(event.ctag or "")


def _fill(node: Mapping | Sequence, children: list[Node]) -> None:
    if isinstance(node, Sequence):
        node.children = children
        return
    merged: list[Node] = []
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key, Scalar):
            node.put(Scalar(node.document, key.start, key.end, key.span.value), value)
        elif key.value == "<<" and not key.style:
            merged += list(value) or [value]
        else:
            node.put(key, value)
    for base in dict.fromkeys(merged):
        for name, value in base.items():
            node.entries.setdefault(name.value, (name, value))
