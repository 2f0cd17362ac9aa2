"""kubeadm's config file, in every API version."""

from __future__ import annotations

from kubelint_net.model import paths
from kubelint_net.model.facts.nodes import Node as Machine
from kubelint_net.model.part import Definition, Scope
from kubelint_net.readers import component_configs
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.components import apiserver, etcd, kubelet
from kubelint_net.readers.documents import group_of, objects
from kubelint_net.readers.kubeadm.cluster import (
    SERVICE_RANGE,
    TOOL,
    ClusterSettings,
    read_cluster,
    read_join_target,
)
from kubelint_net.readers.kubeadm.extra_args import extra_args
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.tree import Node
from kubelint_net.workspace.file import File

_CLUSTER_KINDS = ("ClusterConfiguration", "MasterConfiguration")
_INIT_KINDS = ("InitConfiguration", "MasterConfiguration")
_JOIN_KINDS = ("JoinConfiguration", "NodeConfiguration")
# Each setting's key, from the newest API version to the oldest.
_KEYS = {
    "own address": (
        "localAPIEndpoint.advertiseAddress",
        "controlPlane.localAPIEndpoint.advertiseAddress",
        "apiEndpoint.advertiseAddress",
        "api.advertiseAddress",
    ),
    "node name": ("nodeRegistration.name", "nodeName"),
    "endpoint": ("controlPlaneEndpoint", "api.controlPlaneEndpoint"),
    "join target": ("discovery.bootstrapToken.apiServerEndpoint", "discoveryTokenAPIServers"),
    "etcd": ("etcd.external.endpoints", "etcd.endpoints"),
    "apiserver": ("apiServer.extraArgs", "apiServerExtraArgs"),
    "controller-manager": ("controllerManager.extraArgs", "controllerManagerExtraArgs"),
}
# What `kubeadm config print init-defaults` leaves to be filled in.
_PRINTED_ADDRESS, _PRINTED_NAME = "1.2.3.4", "node"


def read(file: File, reading: Reading) -> None:
    given_up = len(reading.parts)
    found = objects(file, reading, *_CLUSTER_KINDS, *_INIT_KINDS, *_JOIN_KINDS)
    configs = {each["kind"].string: each for each in found if group_of(each) == "kubeadm.k8s.io"}
    broken = reading.parts[given_up:]
    if not configs:
        return
    out = Collector(broken[0]) if broken else reading.part(file)
    reading.claim(file, out)
    cluster, init, join = (
        next((configs[kind] for kind in kinds if kind in configs), None)
        for kinds in (_CLUSTER_KINDS, _INIT_KINDS, _JOIN_KINDS)
    )
    machine = _read_machine(init or join, out) if init or join else None
    if join:
        for target in _setting(join, "join target").texts():
            read_join_target(target, out)
    if cluster:
        _read_cluster(cluster, init, out)
        name = cluster["clusterName"].string
        name = "" if name == "kubernetes" or is_marked(name) else name
        out.part.definition = Definition(TOOL, name, Scope.NODE, machine.title if machine else "")
    for config in component_configs.find(file, reading):
        component_configs.KINDS[config["kind"].string](config, out)


def _setting(config: Node, name: str) -> Node:
    candidates = [config.get(path) for path in _KEYS[name]]
    return next(filter(None, candidates), candidates[0])


def _read_machine(config: Node | None, out: Collector) -> Machine | None:
    assert config is not None
    name = _setting(config, "node name").text
    if name and (name.value == _PRINTED_NAME or is_marked(name.value)):
        name = None
    address = _setting(config, "own address").text
    if address and address.value == _PRINTED_ADDRESS:
        address = address.as_hole()
    machine = apiserver.read_advertise_address(
        address, out, str(name or ""), paths.machine(out.part.path)
    )
    flags = extra_args(config.get("nodeRegistration.kubeletExtraArgs"), out)
    if flags.flags or not machine:
        kubelet.read(flags, out, name)
    return machine


def _read_cluster(config: Node, init: Node | None, out: Collector) -> None:
    networking = config["networking"]
    skipped = {text.value for text in init["skipPhases"].texts()} if init else set()
    settings = ClusterSettings(
        pods=networking["podSubnet"].text,
        services=networking["serviceSubnet"].text_or(SERVICE_RANGE, TOOL),
        endpoint=_setting(config, "endpoint").text,
        apiserver=extra_args(_setting(config, "apiserver"), out),
        controller_manager=extra_args(_setting(config, "controller-manager"), out),
        installs_dns=not (
            config.get("dns.disabled").boolean or skipped & {"addon", "addon/coredns"}
        ),
    )
    read_cluster(settings, out)
    for servers in _setting(config, "etcd").texts():
        out.link(*out.urls(servers))
    etcd.read(extra_args(config.get("etcd.local.extraArgs"), out), out)
    if kubelet_config := config.get("kubeletConfiguration.baseConfig"):
        component_configs.read_kubelet_config(kubelet_config, out)
    if proxy_config := config.get("kubeProxy.config"):
        component_configs.read_proxy_config(proxy_config, out)
