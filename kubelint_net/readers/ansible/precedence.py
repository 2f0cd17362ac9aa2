"""Which definition of a variable wins for a host."""

from __future__ import annotations

import posixpath

from kubelint_net.readers.ansible.inventory import Host, Inventory
from kubelint_net.readers.ansible.vars_files import Layer, VarsFiles
from kubelint_net.syntax.tree import Node, Scalar


class Variables:
    """`homes` hold group_vars and host_vars: the inventory's folder, then the playbook's.

    `below` are layers weaker than the inventory, and `above` stronger ones, the weakest first.
    """

    def __init__(self, inventory: Inventory, files: VarsFiles, homes: list[str]) -> None:
        self.inventory = inventory
        self.files = files
        self.below: list[Layer] = []
        self.above: list[Layer] = []
        self._group_folders = self._existing(homes, "group_vars")
        self._host_folders = self._existing(homes, "host_vars")
        self._by_groups: dict[tuple[str, ...], list[Layer]] = {}
        self._by_host: dict[Host, list[Layer]] = {}

    def _existing(self, homes: list[str], name: str) -> list[str]:
        folders = (posixpath.join(home, name) for home in homes)
        return [folder for folder in folders if self.files.has_folder(folder)]

    def regroup(self) -> None:
        """Forget what was worked out, after hosts have been put in more groups."""
        self._by_groups.clear()
        self._by_host.clear()

    def layers(self, host: Host) -> list[Layer]:
        """All that sets variables for a host, from the weakest to the strongest."""
        if host not in self._by_host:
            own = [Layer(host.variables)]
            for folder in self._host_folders:
                own += self.files.for_name(folder, host.name.value)
            self._by_host[host] = self._group_layers(tuple(host.groups)) + own
        return [*self.below, *self._by_host[host], *self.above]

    def _group_layers(self, groups: tuple[str, ...]) -> list[Layer]:
        if groups not in self._by_groups:
            ancestry = self.inventory.ancestry(groups)
            layers = [Layer(self.inventory.group(name).variables) for name in ("all", *ancestry)]
            for names in (["all"], ancestry):
                for folder in self._group_folders:
                    layers += (each for name in names for each in self.files.for_name(folder, name))
            self._by_groups[groups] = layers
        return self._by_groups[groups]

    def lookup(self, host: Host, name: str) -> Node | None:
        """The winning value, not yet evaluated. Dictionaries are replaced, not merged."""
        for layer in reversed(self.layers(host)):
            if layer.opaque is not None:
                return Scalar.of(layer.opaque.as_hole())
            if name in layer.variables:
                return layer.variables[name]
        return None

    def defines(self, host: Host, path: str) -> Node | None:
        """Where a readable file sets a dotted path, whatever may override it."""
        name, _, rest = path.partition(".")
        for layer in reversed(self.layers(host)):
            node = layer.variables.get(name)
            if node is not None and (not rest or node.get(rest)):
                return node.get(rest) if rest else node
        return None
