"""The unit of grouping: facts that go to a cluster together."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from kubelint_net.model.branches import Branch
from kubelint_net.model.deployment import Deployment, Reach
from kubelint_net.model.facts.base import Fact
from kubelint_net.model.location import Location
from kubelint_net.model.record import Record, field
from kubelint_net.model.violation import Problem

# What a CNI's config supplies, and an installer that is told which one to set up.
POD_NETWORK = "the pod network"


class Extent(Enum):
    CLUSTER = "cluster"  # describes a whole cluster
    NODE = "node"  # exists once per node, and may merge with its like
    ATTACHED = "attached"  # may belong to another definition: cloud nodes, a config's runner


class Definition(NamedTuple):
    """What starts a cluster. `node` tells one machine's definition from another's.

    A `trial` cluster is made and thrown away, in a project whose other files are a real one's.
    """

    tool: str
    name: str = ""
    scope: Extent = Extent.CLUSTER
    node: str = ""
    trial: bool = False


class Part(Record):
    """What one reader made of one file, and of the files that it pulls in."""

    path: str
    tool: str
    files: set[str]
    definition: Definition | None = None
    facts: list[Fact] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    # Endpoints and etcd members that it dials or serves: parts that share one are one cluster's.
    links: set[str] = field(default_factory=set)
    # Files that it applies, runs or passes on.
    names: set[str] = field(default_factory=set)
    # The single thing that it supplies, for which other parts may be its rivals.
    supplies: str = ""
    # How it gets into a cluster. None where Flux, Argo CD, Kustomize and Helm have no say.
    deployment: Deployment | None = None
    # It is a release that a file declares, and not a values file that may be left over.
    is_release: bool = False
    # False for a file that any machine might have, such as cloud-init's.
    kubernetes: bool = True
    # For a machine's own file: names, addresses and files, one of which its cluster must know.
    machine_keys: set[str] | None = None
    # An inventory's, which is never that of a cluster that is made for a trial.
    has_real_machines: bool = False
    # The definition that generates it, whose cluster it is in for certain.
    owner: Part | None = None
    # For a piece of one tool's config, such as a patch: the tool whose definitions it may join.
    only_for: str = ""
    # For what a carrier made: the files that lead to it and that nothing calls, the name of the
    # machine that it lands on, and the branches that it is in.
    entries: set[str] = field(default_factory=set)
    machine: str = ""
    branches: frozenset[Branch] = frozenset()
    # Which of its entry's sets of values it is made with. Two of them are never one cluster.
    environment: str = ""
    # Where the values stand that were parsed for it, whether or not a fact came of them.
    examined: list[Location] = field(default_factory=list)
    # The cluster of the settings that it is in, if it was read with that one's own settings.
    for_cluster: str = ""

    @property
    def reach(self) -> Reach | None:
        return self.deployment.reach if self.deployment else None

    @property
    def site(self) -> str:
        """The path by which it is grouped."""
        return (self.deployment.site if self.deployment else "") or self.path

    @property
    def deployed_to(self) -> str:
        return self.deployment.environment if self.deployment else ""
