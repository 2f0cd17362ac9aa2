from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from kubelint_net.model.branches import Branch
from kubelint_net.model.record import Record, field
from kubelint_net.syntax.text import Text

if TYPE_CHECKING:
    from kubelint_net.artifacts.file import File


class Link(NamedTuple):
    """A network that a machine is put on. `address` is None where DHCP gives it.

    Unless it `is_static`, the address only says which network is meant.
    """

    place: Text
    address: Text | None
    netmask: Text | None = None
    is_static: bool = True
    branches: tuple[Branch, ...] = ()


class Machine(Record):
    """One that a carrier makes, or logs in to at `login`. `file` is that carrier.

    Those with one `file` are made together, but for one that `is_on_demand`. `default_route` names
    the interface of that route, if the others cannot reach it. `set_up_by` are the project's files
    that it is given to run, and `maker` is the program that makes it and calls it `alias`.
    `subnets` are the ranges that it is put in, and `vpcs` those that they are cut from. If it
    `is_confined`, its maker refuses an address outside them.
    """

    file: File
    name: Text | None = None
    login: Text | None = None
    links: list[Link] = field(default_factory=list)
    branches: tuple[Branch, ...] = ()
    is_on_demand: bool = False
    default_route: str = ""
    maker: str = ""
    alias: Text | None = None
    set_up_by: set[str] = field(default_factory=set)
    subnets: list[Text] = field(default_factory=list)
    vpcs: list[Text] = field(default_factory=list)
    is_confined: bool = False

    @property
    def label(self) -> str:
        """Empty if nothing tells it from others."""
        known = (each for each in (self.name, self.login, self.alias) if each and not each.has_hole)
        return next((each.value.lower() for each in known), "")
