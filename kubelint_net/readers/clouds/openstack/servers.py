"""A server that is a node, in any template language."""

from __future__ import annotations

from kubelint_net.model.facts.cloud import BuiltInProvider, MultiHomed
from kubelint_net.model.facts.machines import KUBELET, AddressChoice
from kubelint_net.model.facts.ranges import Relation, Role
from kubelint_net.readers.clouds.provider_config import OPENSTACK
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.shared import user_data
from kubelint_net.syntax.text import Text


def is_node(script: str) -> bool:
    return bool(user_data.RUNS_KUBELET.search(user_data.without_comments(script)))


def add_server(name: Text, networks: dict[str, str], script: str, out: Collector) -> None:
    """`networks` gives the name of each, by what the template calls it. An unknown one is empty."""
    script = user_data.without_comments(script)
    distinct = tuple({known or key: known for key, known in networks.items()}.values())
    if len(distinct) > 1:
        out.add(MultiHomed(at=name.at, name=name.value, cloud=OPENSTACK, networks=distinct))
    if "openstack" in user_data.providers(script):
        out.add(BuiltInProvider(at=name.at, cloud=OPENSTACK))
    if "node-ip" in script:
        out.add(AddressChoice(at=name.at, owner=KUBELET, pinned=True))


def add_subnet(cidr: Text | None, out: Collector) -> None:
    out.ranges(cidr, Role.NODE, "the subnet", Relation.INDEPENDENT, single=True)
