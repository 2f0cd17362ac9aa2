"""The addresses that a cluster hands to Services of type LoadBalancer."""

from __future__ import annotations

from kubelint_net.model.addresses import IP, Network
from kubelint_net.model.facts.base import Fact


class Pool(Fact):
    """One stretch of a named pool. Unless it `assigns`, its addresses are given only on request."""

    name: str
    owner: str
    networks: tuple[Network, ...]
    written: str
    assigns: bool = True

    def holds(self, ip: IP) -> bool:
        return any(ip in network for network in self.networks)


class Announcement(Fact):
    """`owner` announces these pools, or all if none is named.

    `on_node_link` is false for BGP, and for layer 2 on interfaces or nodes that are picked out.
    """

    owner: str
    pools: frozenset[str] = frozenset()
    on_node_link: bool


class AddressRequest(Fact):
    """A Service asks for an address, of `owner` or, if that is empty, of any balancer."""

    service: str
    ip: IP
    owner: str = ""


class AnyAddressServed(Fact):
    """A balancer that gives a Service whatever address it asks for."""
