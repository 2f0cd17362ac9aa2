from __future__ import annotations

from collections.abc import Callable, Iterator

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.machine import Machine
from kubelint_net.model.record import Record, field
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Document, Node, Scalar, Sequence


class Resource(Record):
    """One instance of something that is declared to a provider. `file` has its origin.

    `type` is as `aws_vpc`, `data.aws_vpc` or `provider.aws`, or the source of a remote module.
    `arguments` are worked out when they are asked for. `call` names the root's module call that it
    comes from. `scripts` are its user data and what it is told to run.
    """

    type: str
    name: Text
    arguments: Node
    file: File
    stack: Stack
    call: str = ""
    machine: Machine | None = None
    scripts: list[Text] = field(default_factory=list)


class Stack(Record):
    """The resources that are applied together: a root module's, in one environment.

    Unless it `is_whole`, some of its files cannot be parsed. It `uses_defaults` if a variable is
    left at its default, which a run may override.
    """

    by_type: dict[str, list[Resource]] = field(default_factory=dict)
    is_whole: bool = True
    uses_defaults: bool = False
    _referrers: dict[str, dict[Resource | None, list[Resource]]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Resource]:
        return (resource for alike in self.by_type.values() for resource in alike)

    def of_type(self, *types: str) -> list[Resource]:
        return [resource for each in types for resource in self.by_type.get(each, ())]

    def referring_to(self, target: Resource, kind: str, argument: str) -> list[Resource]:
        if (key := f"{kind}<{argument}") not in self._referrers:
            index = self._referrers[key] = {}
            for resource in self.of_type(kind):
                index.setdefault(target_of(resource.arguments[argument]), []).append(resource)
        return self._referrers[key].get(target, [])


class Reference(Scalar):
    """An attribute of another resource. A path goes on from here to that one's arguments.

    The step `TYPE<ARGUMENT` goes backwards, to the resources whose argument refers to that one.
    """

    __slots__ = ("target",)

    def __init__(self, text: Text, target: Callable[[], Resource]) -> None:
        super().__init__(Document(text), 0, len(text), text.value, '"')
        self.target = target

    def __getitem__(self, name: str) -> Node:
        return self.target().arguments[name]


def target_of(node: Node) -> Resource | None:
    return node.target() if isinstance(node, Reference) else None


def values_at(start: Node, path: str) -> list[Node]:
    """All that are set at a dotted path, through any lists and references."""
    nodes = list(_items(start))
    for step in filter(None, path.split(".")):
        nodes = [item for node in nodes for child in _step(node, step) for item in _items(child)]
    return nodes


def texts_at(start: Node, *paths: str) -> list[Text]:
    return [text for path in paths for node in values_at(start, path) if (text := node.text)]


def _step(node: Node, step: str) -> list[Node]:
    kind, is_backwards, argument = step.partition("<")
    if not is_backwards:
        return [node[step]]
    target = target_of(node)
    referrers = target.stack.referring_to(target, kind, argument) if target else []
    return [each.arguments for each in referrers]


def _items(node: Node) -> Iterator[Node]:
    if isinstance(node, Sequence):
        yield from (item for child in node for item in _items(child))
    elif node:
        yield node
