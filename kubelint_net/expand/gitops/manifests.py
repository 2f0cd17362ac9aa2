"""An object on its way to a cluster. It is parsed only when something asks what it holds."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.budget import Budget
from kubelint_net.evaluate.placeholders import is_opted_out
from kubelint_net.evaluate.structures import as_yaml, loaded
from kubelint_net.evaluate.trees import absent
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.documents import parse_data, split_documents
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

Fill = Callable[[Text], Text]
# Gives the changed object, or an absent node if it deletes it.
Change = Callable[[Node, Fill], Node]

_KIND = Pattern(r"""(?m)^kind: *["']?(\w+)""")
_NAME = Pattern(r"""(?m)^metadata:\s*\n  name: (?:&\S+ )?["']?([\w.-]+)["']?\r?$""")
# Their strings are templates for other objects, and must not be masked.
_HOLD_TEMPLATES = ("Kustomization", "ApplicationSet")
_MOST_DOCUMENTS = 2_000


def unfilled(text: Text) -> Text:
    return text


class Route(NamedTuple):
    """How a manifest is reached: the `files` on the way, and what the last sync gives it.

    `source` is the repository of that sync, and `destination` its cluster if that is another.
    """

    files: tuple[str, ...] = ()
    fill: Fill = unfilled
    is_synced: bool = False
    source: str = ""
    destination: str = ""
    default_namespace: str = ""

    def through(self, file: File) -> Route:
        return self._replace(files=(*self.files, file.host))


@dataclass(frozen=True, eq=False)
class Manifest:
    """`namespace` is imposed on it. `aliases` are the names that it has been given on the way."""

    file: File
    text: Text
    kind: str
    route: Route
    namespace: str = ""
    aliases: tuple[str, ...] = ()
    changes: tuple[Change, ...] = field(default=(), repr=False)
    is_generated: bool = False

    @cached_property
    def name(self) -> str:
        if self.aliases:
            return self.aliases[0]
        return _plain_name(self.text) or self.tree(unfilled).get("metadata.name").string

    @property
    def filled(self) -> Text:
        return self.fill(self.text)

    def fill(self, text: Text) -> Text:
        return text if is_opted_out(self.text) else self.route.fill(text)

    def tree(self, fill: Fill | None = None) -> Node:
        """Absent if it is deleted, or cannot be parsed: its reader reports that."""
        return self.before_and_after(fill or self.fill)[1]

    def before_and_after(self, fill: Fill) -> tuple[Node, Node]:
        """Of its changes."""
        is_raw = self.kind in _HOLD_TEMPLATES and not self.file.is_template
        first = root = parsed(fill(self.text), templated=not is_raw) or absent(self.text[:0])
        for change in self.changes:
            root = change(root, fill) if root else root
        return first, root

    def namespace_in(self, root: Node) -> str:
        own = root.get("metadata.namespace").string
        return self.namespace or own or self.route.default_namespace


def parsed(text: Text, *, templated: bool = True) -> Node | None:
    try:
        return parse_data(text, templated=templated)
    except MalformedError:
        return None


def written(root: Node, place: Text, budget: Budget) -> Text:
    """As a document of a stream."""
    body = as_yaml(loaded(root, budget), place, budget)
    return Text.join((place[:0].standing_for("---\n"), body, place[:0].standing_for("\n")))


def manifests_in(file: File, route: Route, budget: Budget) -> Iterator[Manifest]:
    for text, kind in _documents(file.text):
        root = parsed(text) if kind.endswith("List") else None
        for item in root["items"] if root else ():
            yield Manifest(file, written(item, text, budget), item["kind"].string, route)
        if not (root and root["items"]):
            yield Manifest(file, text, kind, route)


@remembered
def _documents(whole: Text) -> list[tuple[Text, str]]:
    if whole.value.count("\n---") > _MOST_DOCUMENTS:
        return [(whole, "")]
    return [(text, _kind(text)) for text in split_documents(whole)]


def _kind(text: Text) -> str:
    if found := _KIND.search(text.value):
        return found[1]
    root = parsed(text) if "kind" in text.value and "apiVersion" in text.value else None
    return root["kind"].string if root else ""


@remembered
def _plain_name(text: Text) -> str:
    return found[1] if (found := _NAME.search(text.value)) else ""
