"""`kind: Cluster`, v1alpha1 and v1alpha2. Its keys match in any case."""

from __future__ import annotations

from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.part import POD_NETWORK, Definition
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.component_configs import read_kubelet_config
from kubelint_net.readers.components import docker
from kubelint_net.readers.hosts_templates import read_commands
from kubelint_net.readers.installed_dns import install_dns, nth_service_address
from kubelint_net.readers.keys import key_problems
from kubelint_net.readers.kubekey.defaults import (
    DNS_CACHE,
    DNS_OFFSET,
    PLUGINS,
    PODS,
    SERVICES,
    TOOL,
)
from kubelint_net.readers.kubekey.endpoint import read_endpoint
from kubelint_net.readers.kubekey.hosts import read_hosts
from kubelint_net.syntax.tree import Node


def read_cluster(document: Node, out: Collector) -> None:
    out.part.definition = Definition(TOOL, document.get("metadata.name").string)
    out.report(*key_problems(document, "kubekey", "Cluster", TOOL))
    spec = document.any_case("spec")
    if not spec:
        return
    hosts = read_hosts(spec, out)
    network, kubernetes = spec.any_case("network"), spec.any_case("kubernetes")
    if network.any_case("plugin").string in PLUGINS:
        out.part.supplies = POD_NETWORK
    out.ranges(network.any_case("kubePodsCIDR").text_or(PODS, TOOL), Role.POD, TOOL)
    service_text = network.any_case("kubeServiceCIDR").text_or(SERVICES, TOOL)
    services = out.ranges(service_text, Role.SERVICE, TOOL)
    caching = kubernetes.any_case("nodelocaldns")
    cache = None if caching.boolean is False else caching.anchor.standing_for(DNS_CACHE, TOOL)
    install_dns(
        "coredns", nth_service_address(services, DNS_OFFSET, service_text, TOOL), cache, out
    )
    read_kubelet_config(kubernetes.any_case("kubeletConfiguration"), out)
    docker.read_bridge(spec.get("registry.bridgeIP", any_case=True).text, out)
    for servers in spec.get("etcd.external.endpoints", any_case=True).texts():
        out.urls(servers)
    read_endpoint(spec, hosts, out)
    for stage in ("preInstall", "postClusterInstall", "postInstall"):
        for script in spec.any_case("system").any_case(stage):
            if commands := script.any_case("bash").text:
                read_commands(commands, out)
