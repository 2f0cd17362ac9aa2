"""Why a value was not read, in words that say what to do about it."""

from __future__ import annotations

import re
from collections.abc import Iterable

from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.coverage.files import language_of
from kubelint_net.coverage.suspects import Suspect
from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.part import Part
from kubelint_net.model.pattern import Pattern

_CARRIERS = Format.SCRIPT | Format.MAKEFILE | Format.VAGRANTFILE
_HOST_LINE = Pattern(r"\s*[\d.]+\s+[A-Za-z][\w.-]*(?:\s|$)")


class Reasons:
    def __init__(self, parts: Iterable[Part]) -> None:
        self._readers: dict[str, str] = {}
        # By the readers, for a line or a whole file.
        self._given: dict[tuple[str, int | None], str] = {}
        for part in parts:
            self._readers.update((path, part.tool) for path in part.files - self._readers.keys())
            for fact in part.facts:
                if isinstance(fact, Unknown) and fact.reason:
                    line = None if _is_whole_file(fact) else fact.at.line
                    self._given.setdefault((fact.at.path, line), fact.reason)

    def for_suspect(self, suspect: Suspect) -> str:
        file, position = suspect.file, suspect.position
        name, kind = f"`{suspect.guess.name or suspect.text}`", format_of(file)
        for line in (suspect.text.at.line, None):
            if (file.path, line) in self._given:
                return self._given[file.path, line]
        if language := language_of(file.path):
            return f"{language} is not read"
        if _HOST_LINE.match(position.line):
            return "a list of hosts is not read, unless it is an inventory"
        if kind is Format.TERRAFORM or file.name.endswith(".tfvars"):
            return _in_terraform(position.names, name)
        if kind in _CARRIERS:
            return f"{name} is not followed to a tool that is read"
        if tool := self._readers.get(file.path):
            return f"this file is read for {tool}, but {name} in it is not"
        if position.kind:
            return f"{name} is not read in an object of kind {position.kind}"
        if file.is_template:
            return "nothing that is read renders this template"
        return "no tool that is read is known to load this file"


def _is_whole_file(unknown: Unknown) -> bool:
    return unknown.topic is Topic.ANYTHING or unknown.at[1:3] == unknown.at[3:5]


def _in_terraform(names: tuple[str, ...], name: str) -> str:
    block = names[0] if names else ""
    if len(names) > 2 and re.fullmatch(r"[a-z0-9]+_\w+", block):
        return f"{name} is not read in Terraform's `{block}`"
    return f"{name} is not followed to a Terraform resource that is read"
