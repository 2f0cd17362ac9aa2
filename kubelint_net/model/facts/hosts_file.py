"""What happens to /etc/hosts on the nodes."""

from __future__ import annotations

from kubelint_net.model.facts.base import Fact


class HostsControl(Fact):
    """Whether `tool` replaces /etc/hosts at each boot. `template` is what it is replaced from."""

    tool: str
    rewrites: bool
    template: str = ""


class HostsEntry(Fact):
    """A line that something adds. `lost_because` is empty if it outlives a rewrite of the file.

    `names` is None when they cannot be read. `os_family` is set if only that family gets it.
    """

    names: frozenset[str] | None
    lost_because: str = ""
    os_family: str = ""


class OsFamily(Fact):
    """The family of the nodes' operating system, which picks the template."""

    name: str


class HostsPersistent(Fact):
    """The user's word that /etc/hosts outlives a reboot."""
