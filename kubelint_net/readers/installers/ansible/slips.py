"""Slips in the entries of an inventory's nodes, most of them left by a copy."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from kubelint_net.artifacts.inventory import Host, Inventory
from kubelint_net.model.facts.nodes import ClusterNode
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.model.spelling import closest
from kubelint_net.model.violation import Label, Problem, Severity, Violation
from kubelint_net.readers.installers.ansible.host_inputs import HostInputs
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text

_LOGIN = ["ansible_host", "ansible_ssh_host"]
# What may lead one address to different machines.
_ROUTE = (
    "ansible_port ansible_ssh_port ansible_ssh_common_args ansible_ssh_extra_args ansible_ssh_args "
    "ansible_connection"
)
_ADDRESS = Pattern(r"(?!127\.|0\.)\d+(?:\.\d+){3}")


def slips_in_hosts(inputs: HostInputs, nodes: Mapping[Host, ClusterNode]) -> Iterator[Problem]:
    inventory = inputs.variables.inventory
    yield from _repeated_addresses(inventory, nodes)
    yield from _lost_hosts(inventory, nodes)
    yield from _shared_logins(inputs, nodes)
    yield from _misspelt_logins(inputs, nodes)


def _repeated_addresses(inventory: Inventory, nodes: Collection[Host]) -> Iterator[Problem]:
    """Where hosts are named by address, two with one address become one host."""
    for group, first, again in inventory.repeated:
        host = inventory.hosts[again.value]
        is_address = re.fullmatch(r"[\d.]+", again.value) and again.written == again.value
        if (
            is_address
            and host in nodes
            and group not in ("all", "ungrouped")
            and first.at != again.at
        ):
            message = f"group `{group}` lists {again} twice, and Ansible takes that for one machine"
            labels = (Label(again.at, "listed again"), Label(first.at, "also here"))
            advice = "write the other machine's address, or remove the line"
            yield Problem("duplicate-address", Violation(message, labels, advice, Severity.WARNING))


def _lost_hosts(inventory: Inventory, nodes: Collection[Host]) -> Iterator[Problem]:
    for first, again in inventory.replaced:
        if inventory.hosts.get(again.value) in nodes:
            message = f"two machines are listed as {again}: Ansible sets up only the later one"
            labels = (Label(again.at, "listed again"), Label(first.at, "this one is lost"))
            advice = "give each machine a name of its own"
            yield Problem("duplicate-hostname", Violation(message, labels, advice))


def _shared_logins(inputs: HostInputs, nodes: Mapping[Host, ClusterNode]) -> Iterator[Problem]:
    """Nodes with addresses of their own. Where the login is the only one, a check compares them."""
    logins: list[tuple[Host, Text]] = [
        (host, text)
        for host, node in nodes.items()
        if node.addresses and not node.login
        for key in _LOGIN
        if key in host.variables and (text := host.variables[key].text)
        if _ADDRESS.fullmatch(text.value)
    ]

    def route(pair: tuple[Host, Text]) -> object:
        values = [str(replace(inputs, host=pair[0]).text([name])) for name in _ROUTE.split()]
        return pair[0] if any(map(is_marked, values)) else tuple(values)

    for alike in grouped(logins, lambda pair: pair[1].value).values():
        for same in grouped(alike, route).values() if alike[1:] else ():
            if len({nodes[host].addresses[0].ip for host, _ in same}) == len(same) > 1:
                (first, login), (second, _) = same[:2]
                message = (
                    f"Ansible logs in to {login} for both {first.name} and {second.name}: it sets "
                    "up one machine twice"
                )
                labels = tuple(Label(text.at, f"for {host.name}") for host, text in same[::-1])
                advice = f"write {second.name}'s own address"
                yield Problem("duplicate-address", Violation(message, labels, advice))


def _misspelt_logins(inputs: HostInputs, nodes: Collection[Host]) -> Iterator[Problem]:
    keys = [
        value.anchor
        for host in nodes
        if host.variables.keys().isdisjoint(_LOGIN)
        for key, value in host.variables.items()
        if key[:2].lower() == "an" and _is_meant_as_login(key) and _ADDRESS.fullmatch(value.string)
        if replace(inputs, host=host).text(_LOGIN) is None
    ]
    for key, same in grouped(keys, str).items():
        message = f"Ansible ignores `{key}`, and logs in to the host's name instead of this address"
        labels = tuple(Label(each.at) for each in same)
        violation = Violation(message, labels[:3], "write `ansible_host`", unshown=labels[3:])
        yield Problem("unknown-key", violation).fixed_by(*(k.edit(_LOGIN[0]) for k in same))


def _is_meant_as_login(key: str) -> bool:
    return key.replace("-", "_") in _LOGIN or bool(closest(key, _LOGIN[:1], 0.9))
