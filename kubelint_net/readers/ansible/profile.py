"""Installers as data: profiles/*.yaml, whose format docs/extending.md describes."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

from kubelint_net.syntax.text import Source
from kubelint_net.syntax.tree import Node
from kubelint_net.syntax.yaml import parse_yaml


class Profile(NamedTuple):
    name: str
    defaults: dict[str, str]
    data: Node

    def names(self, path: str) -> list[str]:
        """The variable or group names at a dotted path of the profile."""
        return names(self.data.get(path))


def names(node: Node) -> list[str]:
    return [text.value for text in node.texts()]


@cache
def profiles() -> list[Profile]:
    """In the order in which they are tried, which is that of their file names."""
    found = []
    for path in sorted(Path(__file__).with_name("profiles").glob("*.yaml")):
        data = parse_yaml(Source(path.name, path.read_text("utf-8")).text())
        defaults = {key.value: value.string for key, value in data["defaults"].items()}
        found.append(Profile(data["name"].string, defaults, data))
    return found
