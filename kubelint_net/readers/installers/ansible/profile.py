"""Installers as data: profiles/*.yaml, whose format docs/extending.md describes."""

from __future__ import annotations

import os
from functools import cache
from typing import NamedTuple

from kubelint_net.syntax.text import Source
from kubelint_net.syntax.tree import Node
from kubelint_net.syntax.yaml import parse_yaml

_FOLDER = os.path.join(os.path.dirname(__file__), "profiles")


class Profile(NamedTuple):
    name: str
    defaults: dict[str, str]
    data: Node

    def names(self, path: str) -> list[str]:
        """The variable or group names at a dotted path of the profile."""
        return names(self.data.get(path))


def names(node: Node) -> list[str]:
    return [each.string for each in list(node) or [node] if each]


@cache
def load_profile(name: str) -> Profile:
    with open(os.path.join(_FOLDER, f"{name}.yaml"), encoding="utf-8") as stream:
        data = parse_yaml(Source(name, stream.read()).text())
    defaults = {key.value: value.string for key, value in data["defaults"].items()}
    return Profile(data["name"].string, defaults, data)


def profiles() -> list[Profile]:
    return [load_profile(name.removesuffix(".yaml")) for name in sorted(os.listdir(_FOLDER))]
