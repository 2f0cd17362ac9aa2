"""What `kubeadm init` builds, whether a file or flags describe it."""

from __future__ import annotations

from typing import NamedTuple

from kubelint_net.model.facts.endpoints import Advertised, Endpoint
from kubelint_net.model.facts.ranges import Role
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.components import apiserver, controller_manager
from kubelint_net.readers.installed_dns import install_dns, nth_service_address
from kubelint_net.syntax.flags import Flags
from kubelint_net.syntax.text import Text

TOOL = "kubeadm"
SERVICE_RANGE = "10.96.0.0/12"
_DNS_OFFSET = 10


class ClusterSettings(NamedTuple):
    """`services` already holds the default where none is stated."""

    pods: Text | None
    services: Text
    endpoint: Text | None
    apiserver: Flags
    controller_manager: Flags
    installs_dns: bool = True


def read_cluster(settings: ClusterSettings, out: Collector) -> None:
    switch = settings.controller_manager.get("allocate-node-cidrs")
    allocates = switch.value != "false" if switch else bool(settings.pods)
    out.ranges(settings.pods, Role.POD, TOOL)
    services = out.ranges(settings.services, Role.SERVICE, TOOL)
    if settings.services.at.default and "service-cluster-ip-range" in settings.apiserver:
        # The flag replaces the default range, but the DNS address is still taken from it.
        out.part.facts = [fact for fact in out.part.facts if fact not in services]
    apiserver.read_overrides(settings.apiserver, out)
    controller_manager.read_overrides(settings.controller_manager, out, allocates=allocates)
    if settings.installs_dns:
        server = nth_service_address(services, _DNS_OFFSET, settings.services, TOOL)
        install_dns("kube-dns", server, None, out)
    if target := out.host_port(settings.endpoint):
        out.add(Endpoint(at=target.at, target=target))
        out.link(target._replace(port=target.port or 6443))
        if target.is_wildcard:  # loopback is how a proxy on each node is named
            out.add(Advertised(at=target.at, target=target, what="the control-plane endpoint"))


def read_join_target(text: Text | None, out: Collector) -> None:
    if target := out.host_port(text):
        out.link(target)
        if target.is_wildcard:
            out.add(Advertised(at=target.at, target=target, what="the address to join"))
