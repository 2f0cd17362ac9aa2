from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple, Self

from kubelint_net.model import paths
from kubelint_net.model.location import Location
from kubelint_net.model.record import FrozenRecord
from kubelint_net.model.violation import Label


class Precedence(NamedTuple):
    """Among a cluster's facts with one `slot`, only those of the highest `rank` take effect.

    What is said for one `machine` does not override what is said for another.
    """

    slot: str
    rank: tuple[int, str]
    machine: str = ""


class Fact(FrozenRecord):
    """Something that a file says, or leaves to a default, about a cluster."""

    at: Location
    precedence: Precedence | None = None

    @property
    def stated_for(self) -> str:
        """The one node whose own files say it. Empty if they are for several."""
        return paths.machine(self.at.path)

    @property
    def file_system(self) -> str | None:
        """Equal for what one copy of a machine's tree says. None outside such a copy."""
        return paths.installed_root(self.at.path)

    def is_stated_with(self, other: Fact) -> bool:
        return self.at.path == other.at.path

    def shares_machine_with(self, other: Fact) -> bool:
        """Whether both are said for one node, or for every node of the control plane."""
        is_one_node = bool(self.stated_for) and self.stated_for == other.stated_for
        return is_one_node or paths.share_control_plane_folder(self.at.path, other.at.path)

    def ranked(self, precedence: Precedence) -> Self:
        return self.changed(precedence=precedence)

    def label(self, message: str, at: Location | None = None) -> Label:
        place = at or self.at
        if place.default:
            message = f"{message} (not set here: {place.default}'s default)"
        return Label(place, message, self)


class SwitchedOff(Fact):
    """It only takes a `precedence` slot, so that what weaker sources put there has no effect."""


class WholeCluster(Fact):
    """It stands for the cluster itself, in a finding that is about no one value."""


class Topic(StrEnum):
    """What an unknown value would have told."""

    ANYTHING = "contents"
    POD_RANGE = "pod range"
    SERVICE_RANGE = "service range"
    NETWORK = "network"
    NODE = "node address"
    INTERFACE = "choice of interface"
    ENDPOINT = "endpoint"
    HOSTS_FILE = "handling of /etc/hosts"
    CLUSTER_IP = "clusterIP"
    DNS_SERVER = "DNS address"
    KUBELET_DNS = "kubelet's DNS address"
    POOL = "load-balancer pool"
    TAGS = "tags"
    SETTING = "setting"


class Unknown(Fact):
    """A value that exists and cannot be read: a template, a placeholder, a vault, a broken file.

    `reported` is set where a finding already names the cause, and else `reason` does. `variable` is
    the name whose value would make it known.
    """

    topic: Topic
    reported: bool = False
    reason: str = ""
    variable: str = ""
