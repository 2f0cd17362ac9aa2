"""An endpoint's name that lives in /etc/hosts must outlive a reboot."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.checks.sides import sides
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.endpoints import Endpoint
from kubelint_net.model.facts.hosts_file import HostsControl, HostsEntry, HostsPersistent
from kubelint_net.model.violation import Severity, Violation


def not_persistent(cluster: Cluster) -> Iterator[Violation]:
    rewriters = [control for control in cluster.all(HostsControl) if control.rewrites]
    for endpoint in _names_at_risk(cluster) if rewriters else ():
        name, tool = endpoint.target.host, rewriters[0].tool
        lost = [entry for entry in cluster.all(HostsEntry) if name in (entry.names or ())]
        if not (_is_local(name) or endpoint.in_hosts_file or lost):
            continue
        outcome = "nothing resolves it" if _is_local(name) else "only a DNS record can resolve it"
        yield Violation(
            f"{tool} rewrites /etc/hosts at every boot, and drops {name}: after a reboot {outcome}",
            sides(
                *(control.label("the whole file is replaced") for control in rewriters),
                endpoint.label(f"the nodes dial {name}"),
                *(entry.label(entry.lost_because) for entry in lost),
            ),
            f"set `manage_etc_hosts: localhost`, or add `{_entry(endpoint)}` to "
            "/etc/cloud/templates/hosts.debian.tmpl (Debian, Ubuntu) or hosts.redhat.tmpl",
            None if _is_local(name) else Severity.WARNING,
        )


def local_domain(cluster: Cluster) -> Iterator[Violation]:
    if cluster.all(HostsControl):  # then the file is either left alone, or surely rewritten
        return
    for endpoint in _names_at_risk(cluster):
        name = endpoint.target.host
        if _is_local(name):
            yield Violation(
                f"systemd-resolved never asks DNS for {name}, and nothing shows that its entry in "
                "/etc/hosts outlives a reboot",
                (endpoint.label("a name under .local"),),
                f"use a name that your DNS serves; or, if the line `{_entry(endpoint)}` does stay, "
                "say `hosts-persistent: true` in .kubelint-net.yaml",
            )


def _names_at_risk(cluster: Cluster) -> list[Endpoint]:
    if cluster.all(HostsPersistent) or not cluster.knows(Topic.HOSTS_FILE):
        return []
    lasting = [entry.names for entry in cluster.all(HostsEntry) if not entry.lost_because]
    at_risk = {
        endpoint.target.host: endpoint
        for endpoint in reversed(cluster.all(Endpoint))
        if endpoint.target.ip is None and not endpoint.target.is_loopback
    }
    return [
        endpoint
        for name, endpoint in at_risk.items()
        if not any(names is None or name in names for names in lasting)
    ]


def _is_local(name: str) -> bool:
    return name.rstrip(".").endswith(".local")


def _entry(endpoint: Endpoint) -> str:
    return f"{endpoint.address.ip if endpoint.address else '<address>'} {endpoint.target.host}"
