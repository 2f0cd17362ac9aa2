"""Changed copies of parsed YAML. They share what is unchanged, so every node keeps its place."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from collections.abc import Sequence as Steps

from kubelint_net.evaluate.budget import Budget
from kubelint_net.evaluate.structures import Key
from kubelint_net.evaluate.values import Value, as_text
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.tree import Document, Mapping, Node, Scalar, Sequence

_ADDRESS = Pattern(r"\d\.\d+\.\d|::")


def absent(place: Text) -> Node:
    return Node(Document(place), 0, len(place))


def mapping(like: Node, entries: Iterable[tuple[Scalar, Node]]) -> Mapping:
    made = Mapping(like.document, like.start)
    made.key = like.key
    made.entries = {key.value: (key, value) for key, value in entries}
    return made


def sequence(like: Node, items: Iterable[Node]) -> Sequence:
    made = Sequence(like.document, like.start)
    made.key, made.children = like.key, list(items)
    return made


def as_tree(
    value: Value, place: Text, budget: Budget, special: Callable[[Text], Node | None] | None = None
) -> Node:
    """For a reader. `special` may give a text a node of the carrier's own."""
    budget.spend()
    if isinstance(value, Text):
        own = special(value) if special else None
        return Scalar(Document(value), 0, len(value), value.value, '"') if own is None else own
    if isinstance(value, list):
        return sequence(absent(place), (as_tree(each, place, budget, special) for each in value))
    if isinstance(value, dict):
        made = Mapping(Document(place, is_open=any(HOLE in key for key in value)), 0)
        for key, each in value.items():
            name = key.text if isinstance(key, Key) else place.standing_for(key)
            made.put(Scalar.of(name), as_tree(each, name, budget, special))
        return made
    return Scalar.of(as_text(value, place))


def merged(base: Node, over: Node, budget: Budget) -> Node:
    """Mappings merge at every depth, and anything else is replaced. Null stays, and is absent."""
    if not (isinstance(base, Mapping) and isinstance(over, Mapping)):
        return over
    budget.spend(len(over.entries))
    changed = ((key, merged(base[key.value], value, budget)) for key, value in over.items())
    return mapping(over if over.document.is_open else base, (*base.items(), *changed))


def child(node: Node, step: str) -> Node:
    if isinstance(node, Sequence) and step.isdecimal() and int(step[:9]) < len(node.children):
        return node.children[int(step[:9])]
    return node[step]


def with_value(node: Node, steps: Steps[Text], value: Node | None, *, adds: bool = False) -> Node:
    """None removes. With `adds`, the items of a list make room. What is missing is made."""
    step, rest = steps[0], steps[1:]
    if rest:
        if value is None and not child(node, step.value):
            return node
        value, adds = with_value(child(node, step.value), rest, value, adds=adds), False
    new = [] if value is None else [value]
    if not isinstance(node, Mapping) and (step.value.isdecimal() or step.value == "-"):
        items = list(node)
        index = len(items) if step.value == "-" else int(step.value[:9])
        items[index : index + (not adds)] = new
        return sequence(node, items)
    others = (entry for entry in node.items() if new or entry[0].value != step.value)
    like = node if isinstance(node, Mapping) else absent(step)
    return mapping(like, (*others, *((Scalar.of(step), each) for each in new)))


def with_scalars(node: Node, change: Callable[[Scalar], Node], budget: Budget) -> Node:
    budget.spend()
    if isinstance(node, Mapping):
        return mapping(node, ((k, with_scalars(each, change, budget)) for k, each in node.items()))
    if isinstance(node, Sequence):
        return sequence(node, (with_scalars(each, change, budget) for each in node))
    return change(node) if isinstance(node, Scalar) else node


def lost(before: Node, after: Node) -> list[Text]:
    """The values that may be addresses, and that a change has replaced or removed."""
    addresses = [each for each in before.walk() if _ADDRESS.search(each.string)]
    kept = set(map(id, after.walk() if addresses else ()))
    return [text for each in addresses if id(each) not in kept and (text := each.text)]
