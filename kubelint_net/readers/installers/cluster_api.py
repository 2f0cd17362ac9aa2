"""Cluster API's Cluster objects."""

from __future__ import annotations

from kubelint_net.model.facts.endpoints import Endpoint
from kubelint_net.model.facts.ranges import Relation, Role
from kubelint_net.model.part import Definition
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.documents import group_of, objects
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.kubeadm import defaults as kubeadm
from kubelint_net.readers.shared.installed_dns import (
    install_dns,
    install_domain,
    nth_service_address,
)
from kubelint_net.syntax.tree import Node
from kubelint_net.workspace.file import File

TOOL = "Cluster API"


def read(file: File, reading: Reading) -> None:
    found = list(
        objects(file, reading, "Cluster", "KubeadmControlPlane", "OpenStackCluster", "AWSCluster")
    )
    for cluster in found:
        spec = cluster["spec"]
        is_whole = spec["clusterNetwork"] or spec["infrastructureRef"] or spec["topology"]
        if (
            cluster["kind"].string == "Cluster"
            and group_of(cluster) == "cluster.x-k8s.io"
            and is_whole
        ):
            out = reading.part(file)
            name = out.known(cluster.get("metadata.name").text)
            out.part.definition = Definition(TOOL, str(name or ""))
            _read_network(spec, _named(spec["controlPlaneRef"], found), out)
            _read_infrastructure(_named(spec["infrastructureRef"], found), out)


def _named(reference: Node, found: list[Node]) -> Node:
    wanted = (reference["kind"].string, reference["name"].string)
    matching = (
        each for each in found if (each["kind"].string, each.get("metadata.name").string) == wanted
    )
    return next(matching, reference["spec"])["spec"]


def _read_network(spec: Node, control_plane: Node, out: Collector) -> None:
    """kubeadm's own settings win over the Cluster's, and its default fills in for both."""
    network, own = (
        spec["clusterNetwork"],
        control_plane.get("kubeadmConfigSpec.clusterConfiguration.networking"),
    )
    for text in own["podSubnet"].texts() or network.get("pods.cidrBlocks").texts():
        out.ranges(text, Role.POD, TOOL)
    texts = own["serviceSubnet"].texts() or network.get("services.cidrBlocks").texts()
    if control_plane and not texts:
        texts = [network.anchor.standing_for(kubeadm.SERVICE_RANGE, kubeadm.TOOL)]
    services = [each for text in texts for each in out.ranges(text, Role.SERVICE, TOOL)]
    if control_plane:
        install_dns(
            "kube-dns",
            nth_service_address(services, kubeadm.DNS_OFFSET, texts[0], kubeadm.TOOL),
            None,
            out,
        )
    if domain := own["dnsDomain"].text or network["serviceDomain"].text:
        install_domain(domain, out)
    if target := out.host_port(spec.get("controlPlaneEndpoint.host").text):
        out.add(
            Endpoint(
                at=target.at,
                target=target._replace(port=spec.get("controlPlaneEndpoint.port").integer),
            )
        )


def _read_infrastructure(spec: Node, out: Collector) -> None:
    subnets = (subnet["cidr"] for subnet in spec["managedSubnets"])
    for node in (spec["nodeCidr"], spec.get("network.vpc.cidrBlock"), *subnets):
        out.ranges(node.text, Role.NODE, TOOL, Relation.INDEPENDENT)
