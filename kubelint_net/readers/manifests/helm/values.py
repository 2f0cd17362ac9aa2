from __future__ import annotations

from typing import NamedTuple

from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Document, Mapping, Node, Scalar


class Values(NamedTuple):
    """`layers` run from the weakest. They are not `complete` if one is outside the project."""

    chart: str
    layers: list[Node]
    anchor: Text
    complete: bool = True

    def get(self, path: str) -> Node:
        found = (layer.get(path) for layer in reversed(self.layers))
        return next(filter(None, found), Node(Document(self.anchor), 0, len(self.anchor)))


def dotted(name: Text, value: Text) -> Node:
    """The layer that `--set a.b=value` makes. A list is kept as its one or several items."""
    node: Node = Scalar.of(
        value.strip("{}") if value.value.startswith("{") and "{{" not in value.value else value
    )
    for key in reversed(name.partition("[")[0].split(".")):
        mapping = Mapping(Document(name), 0)
        mapping.put(Scalar.of(key), node)
        node = mapping
    return node
