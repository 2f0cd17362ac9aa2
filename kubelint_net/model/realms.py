"""The side folder and the environments that a path lies in."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from kubelint_net.model.paths import folders, words
from kubelint_net.model.pattern import Pattern

_SIDE = Pattern(
    r"(?:example|sample|test|testdata|fixture|molecule|doc|contrib|vendor|deprecated|archived?"
    r"|old|legacy|backup|bak|e2e|thirdparty|party)s?"
)
_SIDE_FILE = Pattern(r"\.(?:example|sample|dist)(?:\.\w+)?$")
PRODUCTION = "prod"
_ENVIRONMENT_WORDS = {
    **dict.fromkeys(("prod", "production", "prd"), PRODUCTION),
    **dict.fromkeys(("staging", "stage", "stg"), "staging"),
    **dict.fromkeys(("dev", "develop", "development"), "dev"),
    **{word: word for word in ("qa", "uat", "preprod", "nonprod", "sandbox", "testing")},
}
_ENVIRONMENT_PARENTS = frozenset(
    ("clusters", "envs", "environments", "overlays", "inventory", "inventories")
)
_NO_ENVIRONMENT = frozenset(("base", "common", "shared", "all", "group_vars", "host_vars"))


@lru_cache(maxsize=4096)
def _is_side(name: str) -> bool:
    return any(map(_SIDE.fullmatch, words(name)))


def holds_several(side: str) -> bool:
    """`examples/` is a collection of clusters, while `test-cluster/` is likelier one."""
    return len(words(side.rpartition("/")[2])) == 1 or side.endswith("s")


@lru_cache(maxsize=4096)
def side_folder(path: str) -> str:
    """The innermost side folder around a file. A `.example` file is one by itself."""
    if _SIDE_FILE.search(path):
        return path
    names = folders(path)
    depth = max((i + 1 for i, name in enumerate(names) if _is_side(name)), default=0)
    return "/".join(names[:depth])


@lru_cache(maxsize=4096)
def environments(path: str) -> frozenset[str]:
    names = [name.lower() for name in folders(path)]
    listed = {
        _ENVIRONMENT_WORDS.get(name, name)
        for parent, name in pairwise(names)
        if parent in _ENVIRONMENT_PARENTS and name not in _NO_ENVIRONMENT
    }
    return frozenset(listed | environment_words(path))


def environment_words(text: str) -> set[str]:
    stems = (word.rstrip("0123456789") for word in words(text))
    return {_ENVIRONMENT_WORDS[stem] for stem in stems if stem in _ENVIRONMENT_WORDS}
