"""How machines reach the control plane."""

from __future__ import annotations

from enum import StrEnum

from kubelint_net.model.addresses import IP, Address, HostPort, Network
from kubelint_net.model.facts.base import Fact
from kubelint_net.model.facts.nodes import Node


class Endpoint(Fact):
    """The API server as its clients dial it.

    `address` is what a name stands for. `in_hosts_file` means that the installer makes the name
    resolve by writing it to /etc/hosts, once.
    """

    target: HostPort
    address: Address | None = None
    in_hosts_file: bool = False


class Balancer(StrEnum):
    NONE = "none"
    VIP = "vip"
    ELSEWHERE = "elsewhere"  # a proxy on each node, or DNS: no address is needed


class EmptyEndpointAddress(Fact):
    """The endpoint has no address, so the installer takes that of the first control plane."""

    tool: str
    balancer: Balancer
    control_planes: tuple[Node, ...]


class Vip(Fact):
    """A floating address. `on_link` means that its holders announce it by ARP or VRRP.

    `is_sample` marks the address that the installer ships with. With `own_interface`, the files
    name the NIC that it goes on, which need not be the one with the holders' known addresses.
    """

    ip: IP
    owner: str
    on_link: bool
    holders: tuple[Node, ...] = ()
    link: Network | None = None
    is_sample: bool = False
    own_interface: bool = False


class Advertised(Fact):
    """An address that is handed to others to dial. `harmless` where few of them ever do."""

    target: HostPort
    what: str
    harmless: bool = False
