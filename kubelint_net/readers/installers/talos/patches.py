"""The patches that a tool applies to the config that it generates."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.values import is_gap
from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.doubts import topics_of
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.talos.documents import talos_documents
from kubelint_net.readers.installers.talos.json_patches import as_fragment
from kubelint_net.readers.installers.talos.network import PATCH, Config, read_network
from kubelint_net.syntax.documents import parse_data, split_documents
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node, Sequence

_OF_NETWORK = Pattern("(?i)subnets|mask-?size|dns|domain|max-?pods|controllerManager")


class Applied(set[str]):
    """The files that a tool loads as its patches. They are not read by themselves."""


class Patches:
    """Each method gives a patch's documents. What they say of the cluster is read only once.

    `missing` is a gap for the first patch whose content is not known.
    """

    def __init__(self, file: File, reading: Reading, out: Collector) -> None:
        self._file, self._reading, self._out = file, reading, out
        self._loaded: dict[str, list[Node]] = {}
        self.missing: Text | None = None

    def of_nodes(self, nodes: Iterable[Node]) -> list[Node]:
        """Each is written out, or is a string as `of_texts` takes it."""
        found: list[Node] = []
        for node in nodes:
            if isinstance(node, Mapping | Sequence):
                found += self._applied(str(node.anchor.at), [as_fragment(node)])
            else:
                found += self.of_texts(node.texts())
        return found

    def of_texts(self, texts: Iterable[Text]) -> list[Node]:
        """Each is YAML or JSON, or `@` and a path."""
        found: list[Node] = []
        for text in texts:
            if text.value.startswith("@"):
                found += self.at_path(text[1:].strip())
            elif is_gap(text.strip()):
                self.missing = self.missing or text
            else:
                found += self._applied(f"{text.at} {text}", self._parsed(text))
        return found

    def at_path(self, path: Text) -> list[Node]:
        files = self._reading.locate(self._file, path.value)
        if len(files) == 1:
            return self.of_file(files[0])
        reason = "it may be set by a patch whose file is not found"
        self.missing = self.missing or gap(path, reason)
        return []

    def of_file(self, file: File, rendered: Text | None = None) -> list[Node]:
        self._reading.once("", Applied, Applied).add(file.path)
        self._out.part.files.add(file.host)
        if rendered is None:
            return self._applied(file.path, talos_documents(file, self._reading))
        return self._applied(f"{file.path} {rendered}", self._parsed(rendered))

    def _applied(self, key: str, documents: Iterable[Node]) -> list[Node]:
        if key not in self._loaded:
            found = self._loaded[key] = list(documents)
            for document in found:
                read_network(Config([document]), self._out, f"{PATCH} {len(self._loaded):06}")
        return self._loaded[key]

    def _parsed(self, text: Text) -> Iterator[Node]:
        for piece in split_documents(text):
            try:
                yield as_fragment(parse_data(piece))
            except MalformedError as error:
                reason = f"this patch cannot be parsed: see line {error.problem.at.line}"
                matters = _OF_NETWORK.search(piece.value)
                for topic in topics_of(piece, Topic.ANYTHING) if matters else ():
                    self._out.add(Unknown(at=piece.at, topic=topic, reason=reason))
