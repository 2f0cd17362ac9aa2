"""kind's cluster config."""

from __future__ import annotations

from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.nodes import Node, NodeRole
from kubelint_net.model.facts.pod_network import NodeBlocks
from kubelint_net.model.facts.ranges import Role
from kubelint_net.model.part import POD_NETWORK, Definition
from kubelint_net.model.violation import problem
from kubelint_net.readers.framework.documents import group_of, objects
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.kubeadm.defaults import SERVICE_SIZES
from kubelint_net.readers.shared.installed_dns import install_dns, nth_service_address
from kubelint_net.workspace.file import File

TOOL = "kind"
_DEFAULTS = {
    "ipv4": ("10.244.0.0/16", "10.96.0.0/16"),
    "ipv6": ("fd00:10:244::/56", "fd00:10:96::/112"),
    "dual": ("10.244.0.0/16,fd00:10:244::/56", "10.96.0.0/16,fd00:10:96::/112"),
}
_VERSIONS = {"ipv4": {4}, "ipv6": {6}, "dual": {4, 6}}


def read(file: File, reading: Reading) -> None:
    for config in objects(file, reading, "Cluster"):
        if not group_of(config).startswith("kind."):
            continue
        out = reading.part(file)
        out.part.definition = Definition(TOOL, config["name"].string)
        networking = config["networking"]
        if not networking["disableDefaultCNI"].boolean:
            out.part.supplies = POD_NETWORK
        family = networking["ipFamily"].text_or("ipv4", TOOL)
        is_patched = file.mentions("kubeadmConfigPatches") and any(
            "Subnet" in n.string or "mask-size" in n.string for n in config.walk()
        )
        pods, services = _DEFAULTS.get(family.value, (family.value,) * 2)
        if is_patched or family.value not in _DEFAULTS:
            out.unknown(family, Topic.ANYTHING)
            continue
        service_text = networking["serviceSubnet"].text_or(services, TOOL)
        lists = (
            out.ranges(networking["podSubnet"].text_or(pods, TOOL), Role.POD, TOOL),
            out.ranges(service_text, Role.SERVICE, TOOL, sizes=SERVICE_SIZES),
        )
        for ranges in lists:
            if ranges and {each.network.version for each in ranges} != _VERSIONS[family.value]:
                message = f"kind refuses this range with ipFamily {family}"
                out.report(
                    problem("ip-family-mismatch", ranges[0].at, message, "make the two agree")
                )
                out.unknown(family, Topic.SERVICE_RANGE)
        install_dns("kube-dns", nth_service_address(lists[1], 10, service_text, TOOL), None, out)
        for version, prefix in ((4, 24), (6, 64)):
            out.add(
                NodeBlocks(
                    at=networking.anchor.standing_for("", TOOL).at,
                    version=version,
                    prefix=prefix,
                    owner=TOOL,
                )
            )
        for node in list(config["nodes"]) or [config]:
            role = NodeRole.WORKER if node["role"].string == "worker" else NodeRole.CONTROL_PLANE
            out.add(Node(at=node.anchor.at, roles=frozenset({role}), listed=True))
