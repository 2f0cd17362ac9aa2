"""The mistakes in an inventory's variables that are not about any one range or address."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.expand.ansible.vars_files import VarsFiles
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import closest
from kubelint_net.model.violation import Label, Problem, Violation, problem
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.installers.ansible.host_inputs import HostInputs
from kubelint_net.readers.shared.repeats import set_twice
from kubelint_net.syntax.text import quoted
from kubelint_net.syntax.tree import Node

_NETWORK_VALUE = Pattern(r"[0-9a-f]*[.:][0-9a-f.:]+(?:/\d+)?")


def read_assertions(inputs: HostInputs, out: Collector) -> None:
    """Call this last: the variables that have been asked for are the network's."""
    out.report(*_repeated(inputs, _needed(inputs)), *_misspelt(inputs))


def _needed(inputs: HostInputs) -> set[str]:
    return {name for name in inputs.variables.asked if not name.startswith("ansible_")}


def shadowed_files(inputs: HostInputs, files: VarsFiles) -> Iterator[Problem]:
    needed = _needed(inputs)
    for path, winner in files.shadowed.items():
        hidden = files.peek(path).variables
        for name in sorted(needed & hidden.keys(), key=lambda name: hidden[name].start):
            effective = inputs.variables.lookup(inputs.host, name)
            if effective is None or _values(effective) != _values(hidden[name]):
                hider = winner.removeprefix(f"{path.rpartition('_vars/')[0]}_vars/")
                message = (
                    f"Ansible never loads this file, because {hider} hides it: {name} has no effect"
                )
                labels = (Label(hidden[name].anchor.at, "not loaded"),)
                yield Problem(
                    "shadowed-vars-file",
                    Violation(message, labels, f"move its variables into {hider}"),
                )
                break


def _values(node: Node) -> list[str]:
    return [each.string for each in node.walk()]


def _repeated(inputs: HostInputs, needed: set[str]) -> Iterator[Problem]:
    inventory = inputs.variables.inventory
    lost = [pair for layer in inputs.variables.loaded for pair in layer.overwritten]
    for earlier, later in (*lost, *inventory.overwritten):
        if later.key and later.key.value in needed:
            yield from set_twice(later.key.value, earlier.text, later.text)


def _misspelt(inputs: HostInputs) -> Iterator[Problem]:
    """An address under nearly the name of a variable that is left at its default."""
    layers = inputs.variables.layers(inputs.host)
    stated = {name: node for layer in layers for name, node in layer.variables.items()}
    unset = [name for name in inputs.description.defaults if name not in stated]
    for name, node in stated.items() if unset else ():
        if name in inputs.variables.asked or not _NETWORK_VALUE.fullmatch(node.string):
            continue
        if not (likely := closest(name, unset, 0.93)):
            continue
        is_used = any(
            re.search(rf"\b{re.escape(name)}\b", other.string) for other in stated.values()
        )
        if not is_used and _NETWORK_VALUE.fullmatch(inputs.description.defaults[likely]):
            message = (
                f"{inputs.description.name} does not read {quoted(name)}, and keeps its default"
            )
            yield problem("unknown-key", node.anchor.at, message, f"write `{likely}`")
