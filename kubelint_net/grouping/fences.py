"""The borders that a guess never crosses: side folders, environments and Ansible's folders."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from kubelint_net.model.part import Part
from kubelint_net.model.paths import folders, home, is_below, words

_SIDE = re.compile(
    r"(?i)[._]*(?:example|sample|test|testdata|fixture|molecule|doc|contrib|vendor|deprecated"
    r"|archived?|old|backup|bak|third[-_]?party)s?_*"
)
_SIDE_SUFFIXES = (".example", ".sample", ".dist")
_PRODUCTION = "prod"
_ENVIRONMENT_WORDS = {
    **dict.fromkeys(("prod", "production", "prd"), _PRODUCTION),
    **dict.fromkeys(("staging", "stage", "stg"), "staging"),
    **dict.fromkeys(("dev", "develop", "development"), "dev"),
    **{word: word for word in ("qa", "uat", "preprod", "nonprod", "sandbox", "testing")},
}
_ENVIRONMENT_PARENTS = frozenset(
    ("clusters", "envs", "environments", "overlays", "inventory", "inventories")
)
_NO_ENVIRONMENT = frozenset(("base", "common", "shared", "all", "group_vars", "host_vars"))
_ANSIBLE_FOLDERS = frozenset(("roles", "group_vars", "host_vars"))


@lru_cache(maxsize=4096)
def side_folder(path: str) -> str:
    """The innermost side folder around a file. A `.example` file is one by itself."""
    if path.endswith(_SIDE_SUFFIXES):
        return path
    names = folders(path)
    depth = max((i + 1 for i, name in enumerate(names) if _SIDE.fullmatch(name)), default=0)
    return "/".join(names[:depth])


@lru_cache(maxsize=4096)
def environments(path: str) -> frozenset[str]:
    names = [name.lower() for name in folders(path)]
    listed = {
        _ENVIRONMENT_WORDS.get(name, name)
        for parent, name in pairwise(names)
        if parent in _ENVIRONMENT_PARENTS and name not in _NO_ENVIRONMENT
    }
    return frozenset(listed | _environment_words(path))


def _environment_words(text: str) -> set[str]:
    stems = (word.rstrip("0123456789") for word in words(text))
    return {_ENVIRONMENT_WORDS[stem] for stem in stems if stem in _ENVIRONMENT_WORDS}


def own_environments(definition: Part) -> frozenset[str]:
    name = definition.definition.name if definition.definition else ""
    return environments(definition.path) | _environment_words(name)


def ansible_project(path: str) -> str | None:
    """The folder whose inventories a role's or a variables folder's file belongs to."""
    names = folders(path)
    depth = next((i for i, name in enumerate(names) if name in _ANSIBLE_FOLDERS), None)
    return None if depth is None else "/".join(names[:depth])


class Fences:
    def __init__(self, paths: Iterable[str]) -> None:
        """`paths` show which environments the project has."""
        named = frozenset(name for path in paths for name in environments(path))
        self._unnamed = {_PRODUCTION, *(named if len(named) == 1 else ())}

    def allow(self, path: str, definition: Part) -> bool:
        side = side_folder(path)
        if side != side_folder(definition.path):
            return False
        if side and not is_below(path, max(side, home(definition.path), key=len)):
            return False
        if not is_below(definition.path, ansible_project(path) or ""):
            return False
        wanted = environments(path)
        return not wanted or wanted <= self._names_of(definition)

    def _names_of(self, definition: Part) -> set[str]:
        name = definition.definition.name.lower() if definition.definition else ""
        *parents, file_name = definition.path.lower().split("/")
        own = own_environments(definition) or self._unnamed
        return {*own, name, *parents, file_name.partition(".")[0], *words(definition.path)}
