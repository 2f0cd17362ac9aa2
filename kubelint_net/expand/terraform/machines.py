"""The machines among a stack's resources, and the one that a connection leads to."""

from __future__ import annotations

from contextlib import suppress
from ipaddress import ip_address, ip_network

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.machine import Link, Machine
from kubelint_net.artifacts.resource import Reference, texts_at
from kubelint_net.evaluate.values import is_gap
from kubelint_net.expand.run import Run
from kubelint_net.expand.terraform.bodies import Instance
from kubelint_net.expand.terraform.machine_types import MACHINE_TYPES, MachineType
from kubelint_net.expand.terraform.trees import Attribute
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_HOST_NAME = Pattern(r"[a-z0-9](?:[a-z0-9.-]{0,61}[a-z0-9])?")
_LEASED = ("dhcp", "auto", "manual")


class Fleet:
    """`file` stands for the root module, whose machines are made together."""

    def __init__(self, instances: list[Instance], file: File, run: Run) -> None:
        self._file, self._run = file, run
        self._by_login: dict[object, Machine] = {}
        for instance in instances:
            if kind := MACHINE_TYPES.get(instance.type):
                machine = instance.resource.machine = _machine(instance, kind, file)
                run.machines.append(machine)
                for login in (machine.name, *(link.address for link in machine.links)):
                    if login and not login.has_hole:
                        self._by_login.setdefault(login.value, machine)

    def reached_by(self, host: Text | None, instance: Instance) -> Machine:
        """A machine's own provisioners run on it, whichever of its addresses they dial."""
        owner = host.instance if isinstance(host, Attribute) else instance
        if machine := owner.resource.machine or instance.resource.machine:
            return machine
        login = host or instance.computed(instance.block.head)
        key = owner if login.has_hole else login.value
        if key not in self._by_login:
            alias = instance.block.head.standing_for(owner.address) if login.has_hole else None
            self._by_login[key] = Machine(self._file, login=login, alias=alias)
            self._run.machines.append(self._by_login[key])
        return self._by_login[key]


def _machine(instance: Instance, kind: MachineType, file: File) -> Machine:
    head = instance.block.head
    itself = Reference(head, lambda: instance.resource)

    def texts(paths: str) -> list[Text]:
        found = texts_at(itself, *paths.split())
        return list({text.value: text for text in reversed(found)}.values())[::-1]

    name = next(iter(texts(kind.name)), None)
    netmasks = iter(texts_at(itself, *kind.netmasks.split()))
    links = [_link(text, next(netmasks, None)) for text in texts(kind.addresses)]
    return Machine(
        file,
        # Providers change other names in ways of their own.
        name if name and _HOST_NAME.fullmatch(name.value) else None,
        links=links,
        maker="Terraform",
        alias=head.standing_for(instance.address),
        subnets=texts(kind.subnets) or _holding(texts(kind.possible_subnets), links),
        vpcs=texts(kind.vpcs),
        is_confined=kind.is_cloud and bool(texts(kind.subnets)),
    )


def _link(text: Text, netmask: Text | None) -> Link:
    """Also from Proxmox's `ip=10.0.0.5/24,gw=10.0.0.1`."""
    written = text.find(r"(?:^|,)\s*ip=([^,]*)", 1) if "=" in text.value else text
    if not written or written.value in _LEASED:
        return Link(text, None)
    address, prefix = written.partition("/")
    return Link(text, address, prefix or netmask)


def _holding(subnets: list[Text], links: list[Link]) -> list[Text]:
    """The only one, or those that hold an address of the machine."""
    if len(subnets) == 1:
        return subnets
    found = []
    for subnet in (each for each in subnets if not is_gap(each)):
        for link in links:
            with suppress(ValueError):
                if ip_address(str(link.address)) in ip_network(subnet.value, strict=False):
                    found.append(subnet)
    return found
