"""`${VAR}` as Flux and talhelper fill it in, where one plain-text definition gives it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.documents import parse_data, split_documents
from kubelint_net.readers.locating import within_reach
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node
from kubelint_net.workspace.file import File

_REFERENCE = re.compile(r"(?<!\$)\$\{(\w+)(?::[=-][^}]*)?\}")


def read(file: File, reading: Reading) -> None:
    substitutions = reading.substitutions = reading.once(
        "", Substitutions, lambda: Substitutions(reading)
    )
    if file.name.startswith("talconfig"):
        paths = (
            p for p in reading.workspace.below(file.folder) if re.search(r"(?:^|/)talenv[\w.]*$", p)
        )
        for other in filter(None, map(reading.workspace.open, paths)):
            substitutions.stated += _roots(other)
        return
    for build in (node["postBuild"] for root in _roots(file) for node in root.walk()):
        substitutions.stated += [build["substitute"]] if build["substitute"] else ()
    # Patches often add the sources, as text inside the Kustomization.
    substitutions.sources.update(
        re.findall(
            r"(?m)^\s*-? *name: *([\w.-]+)",
            "".join(
                re.findall(
                    r"substituteFrom:((?:\s+(?:- |kind:|name:|optional:).*)+)", file.text.value
                )
            ),
        )
    )


def _roots(file: File) -> Iterator[Node]:
    for text in split_documents(file.text):
        try:
            yield parse_data(text, templated=False)
        except MalformedError:
            continue


class Substitutions:
    """`stated` are mappings of variables, and `sources` the ConfigMaps and Secrets with more."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.stated: list[Node] = []
        self.sources: set[str] = set()

    @cached_property
    def _mappings(self) -> list[Node]:
        workspace, mappings = self.reading.workspace, list(self.stated)
        wanted = "|".join(map(re.escape, self.sources))
        names = re.compile(rf"(?m)^kind: *(?:ConfigMap|Secret)\b[\s\S]*name: *(?:{wanted})\b")
        for path in (
            p for p in list(workspace.paths) if self.sources and p.endswith((".yaml", ".yml"))
        ):
            file = workspace.open(path) if names.search(workspace.text_of(path)) else None
            for root in _roots(file) if file else ():
                if root.get("metadata.name").string in self.sources:
                    mappings += filter(None, (root["data"], root["stringData"]))
        return mappings

    def __call__(self, text: Text, file: File) -> Text:
        def fill(match: re.Match[str]) -> Text:
            found = [
                m[match[1]].text
                for m in self._mappings
                if match[1] in m and within_reach(file.path, m.anchor.at.path)
            ]
            value = found[0] if len(set(map(str, found))) == 1 else None
            return (
                value
                if value and not is_marked(value.value) and "\n" not in value.value
                else text.group(match)
            )

        is_opted_out = "substitute: disabled" in text.value or file.path != file.host
        return text if is_opted_out else text.replace(_REFERENCE, fill)
