"""What ties a machine's file to a node."""

from __future__ import annotations

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.machines import Interface
from kubelint_net.model.facts.nodes import Node
from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.paths import folders, machine
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.file import File


def keys_of_path(file: File) -> set[str]:
    """The names in a path, any of which may be the node's."""
    names = [
        *folders(file.host),
        file.host.rpartition("/")[2].partition(".")[0],
        machine(file.host),
    ]
    return {name.lower() for name in names if name}


def read_interface(name: Text, texts: list[Text], mtu: Text | None, out: Collector) -> None:
    """An address with its prefix gives both the node's address and its link."""
    found = (out.interface(text, Role.NODE, out.part.tool, Topic.NETWORK) for text in texts)
    addresses = tuple(address for address in found if address)
    own = machine(out.part.path)
    ips = tuple(address.ip for address in addresses)
    out.add(
        Interface(at=(mtu or next(iter(texts), name)).at, machine=own, ips=ips, mtu=out.number(mtu))
    )
    if addresses:
        out.add(Node(at=addresses[0].at, addresses=addresses))
    out.part.machine_keys = {*(out.part.machine_keys or ()), *map(str, ips)}
