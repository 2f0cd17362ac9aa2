"""A machine's own set-up, below Kubernetes."""

from __future__ import annotations

from kubelint_net.model.addresses import IP, Network
from kubelint_net.model.facts.base import Fact

KUBELET = "the kubelet"


class Interface(Fact):
    """A NIC as the machine's network config has it. `machine` is as in `Node`."""

    machine: str
    ips: tuple[IP, ...]
    mtu: int | None = None


class OwnClaim(Fact):
    """A program on `machine` is told that this is its own name or address."""

    machine: str
    owner: str
    name: str = ""
    ip: IP | None = None


class MisleadingRoute(Fact):
    """The default route leaves by an interface that other nodes cannot reach. `why` says how."""

    why: str


class AddressChoice(Fact):
    """`owner` picks one of the node's addresses: by the default route, unless it is `pinned`."""

    owner: str
    pinned: bool
    remedy: str = ""


class HttpProxy(Fact):
    """`owner` sends its requests to a proxy, but for those to the `exempt` networks."""

    owner: str
    exempt: tuple[Network, ...]


class ExclusiveOption(Fact):
    """An option that `owner` takes as a flag or in its config file, but not both ways."""

    owner: str
    name: str
    is_flag: bool
