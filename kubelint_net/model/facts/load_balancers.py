"""The addresses that a cluster hands to Services of type LoadBalancer."""

from __future__ import annotations

from typing import NamedTuple

from kubelint_net.model.addresses import IP, Network
from kubelint_net.model.facts.base import Fact
from kubelint_net.model.location import Location


class PoolRules(NamedTuple):
    """How a balancer uses a pool's addresses."""

    assigns: bool = True  # otherwise they are given only on request
    may_overlap: bool = False
    skips_ends: bool = False  # the first and last of a range that is written with a prefix length
    skips_0_and_255: bool = False
    announced_in: str = ""  # where an object of its own must name the pool, if one must


class Pool(Fact):
    """One stretch of a named pool."""

    name: str
    owner: str
    networks: tuple[Network, ...]
    written: str
    rules: PoolRules = PoolRules()

    def holds(self, ip: IP) -> bool:
        return any(ip in network for network in self.networks)

    @property
    def size(self) -> int:
        return sum(network.num_addresses for network in self.networks)

    def hands_out(self, ip: IP) -> bool:
        """Whether a Service that asks for no address may get this one."""
        return self.rules.assigns and self.holds(ip) and not self.keeps_back(ip)

    def keeps_back(self, ip: IP) -> bool:
        if self.rules.skips_0_and_255 and ip.version == 4 and ip.packed[-1] in (0, 255):
            return True
        block = self.networks[0]
        has_ends = self.rules.skips_ends and "/" in self.written and block.num_addresses > 2
        return has_ends and ip in (block[0], block[-1])


class Announcement(Fact):
    """`owner` announces these pools, or all if none is named. It `may_select` others by label.

    `on_node_link` is false for BGP, and for layer 2 on interfaces or nodes that are picked out.
    """

    owner: str
    pools: tuple[tuple[str, Location], ...] = ()
    may_select: bool = False
    on_node_link: bool

    def covers(self, pool: Pool) -> bool:
        is_named = not self.pools or self.may_select or pool.name in dict(self.pools)
        return self.owner == pool.owner and is_named


class Asker(NamedTuple):
    """An object or a release. `doubt` says why it may not be in the cluster.

    One that holds the settings of another kind of object `asks_for` that kind.
    """

    kind: str
    name: str
    namespace: str = ""
    doubt: str = ""
    asks_for: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.name}".strip()

    def may_be(self, other: Asker) -> bool:
        """One name may be one object that is given its namespace later, or a patch of it."""
        is_apart = self.namespace and other.namespace and self.namespace != other.namespace
        return self.name == other.name and not is_apart


class Port(NamedTuple):
    number: int
    protocol: str


class AddressRequest(Fact):
    """An address is asked of `owner` or, if that is empty, of any balancer.

    It is written `at` one place, and may reach `asked_at` through a variable. If it is not known,
    that `variable` and its `source` stand for it. One that `is_external` is in `externalIPs`,
    which no balancer hands out. A `sharing_key` of `*` is not known.
    """

    asker: Asker
    asked_at: Location
    ip: IP | None
    variable: str = ""
    source: str = ""
    owner: str = ""
    is_external: bool = False
    ports: frozenset[Port] = frozenset()
    sharing_key: str = ""
    needs_sharing_key: bool = False
    serves_api: bool = False


class OpenRequest(Fact):
    """It takes whichever address a balancer gives it."""

    asker: Asker


class Attachment(Fact):
    """A pod's fixed address on a secondary network."""

    asker: Asker
    network: str
    ip: IP


class AnyAddressServed(Fact):
    """A balancer that gives a Service whatever address it asks for."""
