"""The mistakes in an inventory's variables that are not about any one range or address."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.model.violation import Label, Problem, Severity, Violation, problem
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.installers.ansible.profile import names
from kubelint_net.readers.installers.ansible.scope import Scope
from kubelint_net.readers.shared.repeats import set_twice
from kubelint_net.syntax.spelling import closest
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import quoted
from kubelint_net.syntax.tree import Node

_NETWORK_VALUE = re.compile(r"[0-9a-f]*[.:][0-9a-f.:]+(?:/\d+)?")


def read_assertions(scope: Scope, out: Collector) -> None:
    """Call this last: the variables that have been asked for are the network's."""
    out.report(*_wrong_choices(scope), *_failed_assertions(scope))
    needed = {name for name in scope.variables.asked if not name.startswith("ansible_")}
    out.report(*_shadowed_files(scope, needed), *_repeated(scope, needed), *_misspelt(scope))


def _wrong_choices(scope: Scope) -> Iterator[Problem]:
    """A value that is like none that we know may be newer than we are."""
    for name, allowed in scope.profile.data["choices"].items():
        text, choices = scope.text([name.value]), names(allowed["values"] or allowed)
        if not scope.holds(allowed["when"]):
            continue
        if not text or is_marked(text.value) or text.value in choices:
            continue
        likely = closest(text.value, choices, 0.7)
        message = f"{scope.profile.name} takes no {quoted(text)} for {name.value}"
        advice = f"write `{likely}`" if likely else f"use one of {', '.join(choices)}"
        yield problem(
            "invalid-value", text.at, message, advice, None if likely else Severity.WARNING
        )


def _failed_assertions(scope: Scope) -> Iterator[Problem]:
    for entry in scope.profile.data["refuses"]:
        if scope.holds(entry["when"]):
            stated = (text for path in names(entry["at"]) if (text := scope.text([path])))
            place = next((text for text in stated if not text.at.default), None)
            inventory = scope.variables.inventory
            hosts = inventory.members(*names(entry["at-group"])) or list(inventory.hosts.values())
            at = (place or (hosts[-1].name if entry["at-group"] and hosts else scope.anchor)).at
            message = f"{scope.profile.name} refuses {entry['what'].string}"
            severity = Severity(entry["severity"].string or Severity.ERROR)
            yield problem("invalid-value", at, message, entry["help"].string, severity)


def _shadowed_files(scope: Scope, needed: set[str]) -> Iterator[Problem]:
    files = scope.variables.files
    for path, winner in files.shadowed.items():
        hidden = files.peek(path).variables
        for name in sorted(needed & hidden.keys(), key=lambda name: hidden[name].start):
            effective = scope.variables.lookup(scope.host, name)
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


def _repeated(scope: Scope, needed: set[str]) -> Iterator[Problem]:
    inventory = scope.variables.inventory
    lost = [pair for layer in scope.variables.files.layers.values() for pair in layer.overwritten]
    for earlier, later in (*lost, *inventory.overwritten):
        if later.key and later.key.value in needed:
            yield from set_twice(later.key.value, earlier.text, later.text)


def _misspelt(scope: Scope) -> Iterator[Problem]:
    """An address under nearly the name of a variable that is left at its default."""
    layers = scope.variables.layers(scope.host)
    stated = {name: node for layer in layers for name, node in layer.variables.items()}
    unset = [name for name in scope.profile.defaults if name not in stated]
    for name, node in stated.items() if unset else ():
        if name in scope.variables.asked or not _NETWORK_VALUE.fullmatch(node.string):
            continue
        likely = closest(name, unset, 0.93)
        is_used = any(
            re.search(rf"\b{re.escape(name)}\b", other.string) for other in stated.values()
        )
        if likely and not is_used and _NETWORK_VALUE.fullmatch(scope.profile.defaults[likely]):
            message = f"{scope.profile.name} does not read {quoted(name)}, and keeps its default"
            yield problem("unknown-key", node.anchor.at, message, f"write `{likely}`")
