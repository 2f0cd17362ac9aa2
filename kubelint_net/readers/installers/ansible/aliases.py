"""Find the node at a path of variables, so that a description can ask for what is below it."""

from __future__ import annotations

from kubelint_net.expand.ansible.scope import HostScope
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.tree import Mapping, Node, Scalar, Sequence

_ALIAS = Pattern(r"\{\{\s*([A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*)\s*\}\}\n?")
_LONGEST_CHAIN = 20


def node_at(path: str, scope: HostScope) -> Node | None:
    """Variables that only name another are followed."""
    node = _follow(path, scope)
    return _or_supplied(path, node, scope) if "." in path else node


def _follow(path: str, scope: HostScope) -> Node | None:
    name, *keys = path.split(".")
    if name == "inventory_hostname":
        return Scalar.of(scope.host.name)
    for _ in range(_LONGEST_CHAIN):
        node = _definition(name, keys, scope)
        while node is not None and keys and not _alias(node):
            node = node if _is_template(node) else node[keys[0]]
            keys = keys[1:]
        alias = _alias(node) if node is not None else None
        if alias is None or _definition(alias[0], alias[1:], scope) is None:
            return node
        name, *keys = *alias, *keys
    return node


def _definition(name: str, keys: list[str], scope: HostScope) -> Node | None:
    return _or_supplied(name, scope.variables.lookup(scope.host, name, keys), scope)


def _or_supplied(name: str, node: Node | None, scope: HostScope) -> Node | None:
    """The settings' value, unless the project states one that is known."""
    supplied = scope.variables.supplied.get(name)
    if supplied is None or isinstance(node, Mapping | Sequence):
        return node
    text = scope.text(node) if node else None
    is_known = text and not text.at.default and not is_marked(text.value)
    return node if is_known else Scalar.of(supplied)


def _is_template(node: Node) -> bool:
    return isinstance(node, Scalar) and "{{" in node.value and node.tag != "!unsafe"


def _alias(node: Node) -> list[str] | None:
    match = _is_template(node) and _ALIAS.fullmatch(node.string)
    return match[1].split(".") if match else None
