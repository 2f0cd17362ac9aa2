"""The paths by which a description names values: `hosts.*.ip`, `env[name=MTU].value`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cache

from kubelint_net.artifacts.resource import Reference, values_at
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import HOLE
from kubelint_net.syntax.tree import Mapping, Node, Sequence

_STEP = Pattern(r"'[^']*'|\[[^\]]*\]|[^.\[]+")
_INSIDE = Pattern(r"((?:'[^']*'|\[[^\]]*\]|[^'\[])+?)(--|:|~)(.+)")


@cache
def split_inside(path: str) -> tuple[str, str, str]:
    """`a--flag`, `a:key` and `a~pattern` look into a string: its path, the sign, what is sought."""
    found = _INSIDE.fullmatch(path)
    return (found[1], found[2], found[3]) if found else (path, "", "")


@cache
def split_head(path: str) -> tuple[str, tuple[str, ...]]:
    """The plain keys that a path starts with, and its other steps. A relative one has no head."""
    steps = _STEP.findall(path)
    if path.startswith("<"):
        return steps[0], tuple(steps[1:])
    special = (i for i, step in enumerate(steps) if step[0] in "*['@" or "<" in step)
    end = 0 if path.startswith(".") else next(special, len(steps))
    return ".".join(steps[:end]), tuple(steps[end:])


@cache
def split_first(path: str) -> tuple[str, tuple[str, ...]]:
    steps = [] if path.startswith(".") else _STEP.findall(path)
    return "".join(steps[:1]), tuple(steps[1:])


def follow(nodes: list[Node], steps: tuple[str, ...], value_of: Callable[[str], str]) -> list[Node]:
    """`value_of` gives the value at a path, for a selector such as `[name=@other.path]`."""
    for step in steps:
        nodes = [child for node in nodes for child in _children(node, step, value_of)]
    return nodes


def _children(node: Node, step: str, value_of: Callable[[str], str]) -> Iterator[Node]:
    if step == "@key":
        yield from filter(None, [node.key])
    elif isinstance(node, Reference) and step[0] not in "*[":
        yield from values_at(node, step) if "<" in step else [node[step.strip("'")]]
    elif not isinstance(node, Mapping | Sequence) and is_marked(str(node.text or "")):
        yield node  # what lies below an unknown value is unknown
    elif step == "*":
        yield from (*node, *(value for _, value in node.items()))
    elif step[0] == "[":
        key, _, wanted = step[1:-1].partition("=")
        wanted = value_of(wanted[1:]) if wanted.startswith("@") else wanted
        yield from _selected(list(node) or [node], key, wanted)
    else:
        yield node[step.strip("'")]


def _selected(items: list[Node], key: str, wanted: str) -> list[Node]:
    """Where none is known to be the one, an unknown value stands for each that may be."""
    chosen = [item for item in items if wanted.strip(HOLE) and item.get(key).string == wanted]
    values = (item.get(key) for item in items)
    return chosen or [value for value in values if (text := value.text) and text.has_hole]
