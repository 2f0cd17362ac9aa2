from __future__ import annotations

from functools import cached_property

from kubelint_net.artifacts.file import File
from kubelint_net.model.record import Record
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node


class Release(Record):
    """A Helm chart that would be installed. `file` is where that is said, and has its origin.

    `chart` is the last step of the chart's name, which is written at `anchor`. Unless its `values`
    are `complete`, some come from outside the project. `loaded` are the files that gave them.
    If it `has_rendered_services`, those are read as objects, and say what its values ask for.
    """

    chart: str
    name: str
    namespace: str
    values: Node
    complete: bool
    anchor: Text
    file: File
    loaded: frozenset[str] = frozenset()
    has_rendered_services: bool = False

    @cached_property
    def words(self) -> str:
        """Its chart, keys and values, for a search."""
        holders = [node for node in self.values.walk() if isinstance(node, Mapping)]
        lines = [f"{key.value}: {node.string}" for each in holders for key, node in each.items()]
        return "\n".join((self.chart, *lines))
