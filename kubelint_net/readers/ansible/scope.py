"""The values that one host gets, with the installer's defaults below them."""

from __future__ import annotations

from typing import NamedTuple

from kubelint_net.readers.ansible.inventory import Host
from kubelint_net.readers.ansible.precedence import Variables
from kubelint_net.readers.ansible.profile import Profile
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node


class Scope(NamedTuple):
    """`anchor` is where a default is shown: the line by which the installer was recognised."""

    variables: Variables
    host: Host
    profile: Profile
    anchor: Text

    def node(self, path: str) -> Node | None:
        name, _, rest = path.partition(".")
        node = self.variables.lookup(self.host, name)
        if node is None or not rest:
            return node
        return node if node.text and is_marked(node.text.value) else node.get(rest)

    def texts(self, *paths: str) -> list[Text]:
        """The value or list of the first dotted path that is set. Empty and null mean unset."""
        for path in paths:
            if path == "inventory_hostname":
                return [self.host.name]
            node = self.node(path)
            if node is not None and (texts := node.texts()):
                return [text.as_hole() if node.tag == "!vault" else text for text in texts]
            if node is None and path in self.profile.defaults:
                return [self.anchor.standing_for(self.profile.defaults[path], self.profile.name)]
        return []

    def text(self, *paths: str) -> Text | None:
        return next(iter(self.texts(*paths)), None)

    def holds(self, conditions: Node) -> bool | None:
        """Whether all of a profile's conditions are true; None if that cannot be known."""
        results = [self._holds(condition.value) for condition in conditions.texts()]
        return False if False in results else None if None in results else True

    def _holds(self, condition: str) -> bool | None:
        match condition.split():
            case ["not", *rest]:
                result = self._holds(" ".join(rest))
                return None if result is None else not result
            case ["group", *names]:
                return bool(self.variables.inventory.members(*names))
            case ["defined", *paths]:
                text = self.text(*paths)
                return None if text and text.has_hole else text is not None
            case [path, "in", *values]:
                return self._is_among(self.text(path), values)
            case paths:
                return self._is_among(self.text(*paths), ["true", "yes", "on", "1"])

    @staticmethod
    def _is_among(text: Text | None, values: list[str]) -> bool | None:
        if text and is_marked(text.value):
            return None
        return str(text or "").lower() in values
