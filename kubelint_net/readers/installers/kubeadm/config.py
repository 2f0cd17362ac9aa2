"""kubeadm's config file, in every API version."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.nodes import ClusterNode
from kubelint_net.model.part import Definition, Extent
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import problem
from kubelint_net.readers.components import apiserver, etcd, kubelet
from kubelint_net.readers.components import configs as component_configs
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.documents import group_of, objects
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.framework.schema_keys import key_problems
from kubelint_net.readers.installers.kubeadm.cluster import (
    ClusterSettings,
    read_cluster,
    read_join_target,
    read_proxy,
)
from kubelint_net.readers.installers.kubeadm.defaults import DOMAIN, PORT, SERVICE_RANGE, TOOL
from kubelint_net.readers.installers.kubeadm.extra_args import extra_args
from kubelint_net.readers.installers.kubeadm.node_blocks import computes_mask
from kubelint_net.readers.installers.kubeadm.versions import (
    VERSIONS,
    retired_keys,
    setting,
    version_of,
)
from kubelint_net.readers.shared.installed_network import install_proxy
from kubelint_net.readers.shared.node_identity import node_name
from kubelint_net.readers.shared.version import read_version
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_CLUSTER_KINDS = ("ClusterConfiguration", "MasterConfiguration")
_INIT_KINDS = ("InitConfiguration", "MasterConfiguration")
_JOIN_KINDS = ("JoinConfiguration", "NodeConfiguration")
# What `kubeadm config print` leaves to be filled in.
_UPKEEP = Pattern(r"kubeadm (?:alpha )?(?:certs|kubeconfig) ")
_SETS_UP = Pattern(r"kubeadm (?:init|join)\b(?! phase)")
_PRINTED_NAME, _PRINTED_TARGET = "node", "kube-apiserver:6443"


def read(file: File, reading: Reading) -> None:
    given_up = len(reading.parts)
    found = objects(file, reading, *_CLUSTER_KINDS, *_INIT_KINDS, *_JOIN_KINDS)
    documents = [each for each in found if group_of(each) == "kubeadm.k8s.io"]
    broken = reading.parts[given_up:]
    if not documents or _is_for_upkeep(file, reading):
        return
    out = Collector(broken[0]) if broken else reading.part(file)
    configs = _by_kind(documents, out)
    cluster, init, join = (
        next((configs[kind] for kind in kinds if kind in configs), None)
        for kinds in (_CLUSTER_KINDS, _INIT_KINDS, _JOIN_KINDS)
    )
    address, machine = None, None
    if own := init or join:
        address = setting(own, "own address" if init else "joining address").text
        machine = _read_machine(own, address, out)
    for target in setting(join, "join target").texts() if join else ():
        read_join_target(target.as_hole() if target.value == _PRINTED_TARGET else target, out)
    if cluster:
        read_cluster(_settings(cluster, init, address, machine, out), out)
        _read_components(cluster, out)
        read_proxy(cluster.anchor, init["skipPhases"].texts() if init else [], out)
        if (switch := cluster.get("proxy.disabled")).boolean:
            install_proxy(switch.span, False, None, out, "remove `proxy.disabled`")
        name = cluster["clusterName"].string
        name = "" if name == "kubernetes" or is_marked(name) else name
        identity = machine.title if machine else out.machine(file.host)
        out.part.definition = Definition(TOOL, name, Extent.NODE, identity)
    for config in component_configs.find(file, reading):
        component_configs.KINDS[config["kind"].string](config, out)


def _is_for_upkeep(file: File, reading: Reading) -> bool:
    """A script that only issues certificates writes what that takes, and makes no cluster."""
    if not file.lands_at or file.origin.entry != file.host or file.mentions("networking"):
        return False
    return any(
        _UPKEEP.search(script.text.value) and not _SETS_UP.search(script.text.value)
        for script in reading.files_below("", file.host.__eq__)
    )


def _by_kind(documents: list[Node], out: Collector) -> dict[str, Node]:
    configs: dict[str, Node] = {}
    for config in documents:
        kind = config["kind"].string
        if kind in configs and not config.document.conditional:
            message = f"kubeadm refuses a file with a second {kind}"
            out.report(problem("invalid-value", config["kind"].span.at, message, "merge the two"))
        configs[kind] = config
        if version_of(config) in VERSIONS and kind != "NodeConfiguration":
            out.report(*key_problems(config, TOOL, kind, TOOL), *retired_keys(config))
    return configs


def _read_machine(config: Node, address: Text | None, out: Collector) -> ClusterNode | None:
    written = setting(config, "node name").text
    name = None if str(written) == _PRINTED_NAME else node_name(written, out)
    own = out.machine()
    machine = apiserver.read_advertise_address(address, out, str(name or ""), own)
    flags = extra_args(config.get("nodeRegistration.kubeletExtraArgs"), version_of(config), out)
    if flags.flags or not machine:
        kubelet.read(flags, out, name)
    return machine


def _settings(
    config: Node,
    init: Node | None,
    address: Text | None,
    machine: ClusterNode | None,
    out: Collector,
) -> ClusterSettings:
    networking, version = config["networking"], version_of(config)
    read_version(config["kubernetesVersion"].text, out)
    skipped = {text.value for text in init["skipPhases"].texts()} if init else set()
    is_disabled = out.switch(config.get("dns.disabled"), False, Topic.DNS_SERVER)
    has_own_dns = is_disabled is not False or skipped & {"addon", "addon/coredns"}
    # Without an InitConfiguration here, one may be given elsewhere.
    unknown = config.anchor.as_hole()
    return ClusterSettings(
        pods=networking["podSubnet"].text_or("", TOOL),
        services=networking["serviceSubnet"].text_or(SERVICE_RANGE, TOOL),
        domain=networking["dnsDomain"].text_or(DOMAIN, TOOL),
        port=setting(init or config, "port").text_or(PORT, TOOL),
        endpoint=setting(config, "endpoint").text,
        address=address if init else unknown,
        machine=machine if init else None,
        sans=[*setting(config, "SANs").texts(), *([unknown] if config.document.is_open else [])],
        apiserver=extra_args(setting(config, "apiserver"), version, out),
        controller_manager=extra_args(setting(config, "controller-manager"), version, out),
        remedy="set `networking.podSubnet`",
        installs_dns=not has_own_dns,
        computes_mask=computes_mask(config["kubernetesVersion"].string, version),
    )


def _read_components(config: Node, out: Collector) -> None:
    for servers in setting(config, "etcd").texts():
        out.link(*out.urls(servers))
        if "://" not in servers.value and not is_marked(servers.value):
            message = "kubeadm refuses an etcd endpoint with no scheme"
            out.report(problem("invalid-address", servers.at, message, "start it with https://"))
    etcd.read_overrides(
        extra_args(config.get("etcd.local.extraArgs"), version_of(config), out), out
    )
    if kubelet_config := config.get("kubeletConfiguration.baseConfig"):
        component_configs.read_kubelet_config(kubelet_config, out)
    if proxy_config := config.get("kubeProxy.config"):
        component_configs.read_proxy_config(proxy_config, out)
