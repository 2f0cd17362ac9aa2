"""Cluster DNS beyond its Service: kube-dns's domain, and the cache on each node."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.facts.services import DnsCache
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.addons.corefile import DNS_CONFIG, read_zones
from kubelint_net.readers.framework.collector import comma_list
from kubelint_net.readers.framework.documents import objects
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.manifests.workloads import command_line, containers
from kubelint_net.readers.shared.installed_dns import CLUSTER_DNS
from kubelint_net.syntax.flags import Dialect, parse_flags
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.tree import Node

_DIALECT = Dialect("DNS", one_dash=True)
_KUBE_DNS = Pattern(r"kube-?dns|kube2sky")


def read(file: File, reading: Reading) -> None:
    for service in objects(file, reading, "Service"):
        if _may_be_cluster_dns(service) and not service.get("spec.clusterIP").text:
            # Its address is given elsewhere: by a patch, or by the installer that made it.
            reason = "the DNS Service has no `clusterIP` here: state it"
            at = service["spec"].anchor.at
            reading.part(file).add(Unknown(at=at, topic=Topic.DNS_SERVER, reason=reason))
    for container in containers(file, reading) if file.mentions("localip", "-domain") else ():
        flags = parse_flags(command_line(container), _DIALECT, container.anchor, positional=True)
        if local := flags.get("localip"):
            out = reading.part(file)
            addresses = out.addresses(comma_list(local), Topic.DNS_SERVER)
            out.add(DnsCache(at=local.at, addresses=addresses))
        elif (domain := flags.get("domain")) and _KUBE_DNS.search(container["image"].string):
            out = reading.part(file)
            out.part.supplies = DNS_CONFIG
            read_zones([domain], out)


def _may_be_cluster_dns(service: Node) -> bool:
    """One of that name may also serve metrics, or the LAN from another namespace."""
    namespace = service.get("metadata.namespace").string
    ports = {port["port"].integer for port in service.get("spec.ports")}
    return (
        service.get("metadata.name").string in CLUSTER_DNS
        and (namespace in ("", "kube-system") or is_marked(namespace))
        and (not ports or not ports.isdisjoint((53, None)))
    )
