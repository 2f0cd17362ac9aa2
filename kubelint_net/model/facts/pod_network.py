"""The pod network: how its range is cut up, how it is carried, and where its config lives."""

from __future__ import annotations

from kubelint_net.model.addresses import HostPort
from kubelint_net.model.facts.base import Fact


class NodeBlocks(Fact):
    """The prefix length of the block that each node gets from the pod range.

    Unless it `assigns`, `owner` only validates the range against it. `most_bits` limits how much
    longer than the range's prefix it may be. Unless they get `one_each`, nodes take more at need.
    """

    version: int
    prefix: int
    owner: str
    most_bits: int | None = None
    assigns: bool = True
    one_each: bool = True


class NoPodRange(Fact):
    """Nodes are given no blocks. `remedy` says where the range would be set."""

    remedy: str


class MaxPods(Fact):
    count: int


class PodNetwork(Fact):
    """A CNI, or flannel under Docker.

    `uses_node_blocks` means that pods get their addresses from the block that the cluster gives the
    node. `overhead` is the size of its tunnel's header, if that is known.
    """

    name: str
    uses_node_blocks: bool = False
    feeds_docker: bool = False
    overhead: int | None = None


class UsesCni(Fact):
    """Pods are wired by a CNI plugin, and not by Docker's bridge."""


class Mtu(Fact):
    """A stated MTU. With `has_header` the owner takes the tunnel's header off by itself."""

    size: int
    owner: str
    has_header: bool = False
    docker_only: bool = False


class ConfigKey(Fact):
    """An etcd key that `owner` reads the network's config from, or that it `writes`."""

    key: str
    owner: str
    writes: bool = False
    api: int | None = None


class EtcdApi(Fact):
    """The only version of etcd's API that the installed release of `owner` speaks."""

    owner: str
    api: int


class EtcdClient(Fact):
    owner: str
    urls: tuple[HostPort, ...]


class EtcdServer(Fact):
    listens: tuple[HostPort, ...]
    advertises: tuple[HostPort, ...]


class LeaseExport(Fact):
    """The file in which a node's lease is left for Docker, and the variables set there."""

    path: str
    variables: frozenset[str]


class DockerUnit(Fact):
    """Docker's effective command line.

    `variables` are those that it uses and that nothing in the project sets last. `lease_files` are
    the generated files that it loads.
    """

    variables: frozenset[str]
    lease_files: frozenset[str]
    has_bridge: bool


class ProxyMode(Fact):
    """`answers_any_arp` under IPVS without strict ARP."""

    answers_any_arp: bool
    remedy: str


class StrictArpNeeded(Fact):
    by: str
