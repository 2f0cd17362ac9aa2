"""Where each API version of kubeadm's config keeps a setting."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.model.violation import Problem, problem
from kubelint_net.syntax.tree import Node

VERSIONS = ("v1alpha1", "v1alpha2", "v1alpha3", "v1beta1", "v1beta2", "v1beta3", "v1beta4")
# A setting's key since v1beta1, then the keys that it had in the alpha versions.
_KEYS = {
    "own address": (
        "localAPIEndpoint.advertiseAddress",
        "apiEndpoint.advertiseAddress",
        "api.advertiseAddress",
    ),
    "joining address": (
        "controlPlane.localAPIEndpoint.advertiseAddress",
        "apiEndpoint.advertiseAddress",
    ),
    "port": ("localAPIEndpoint.bindPort", "apiEndpoint.bindPort", "api.bindPort"),
    "node name": ("nodeRegistration.name", "nodeName"),
    "endpoint": ("controlPlaneEndpoint", "api.controlPlaneEndpoint"),
    "SANs": ("apiServer.certSANs", "apiServerCertSANs"),
    "join target": ("discovery.bootstrapToken.apiServerEndpoint", "discoveryTokenAPIServers"),
    "etcd": ("etcd.external.endpoints", "etcd.endpoints"),
    "apiserver": ("apiServer.extraArgs", "apiServerExtraArgs"),
    "controller-manager": ("controllerManager.extraArgs", "controllerManagerExtraArgs"),
}


def version_of(config: Node) -> str:
    return config["apiVersion"].string.rpartition("/")[2]


def setting(config: Node, name: str) -> Node:
    paths = _KEYS[name] if "alpha" in version_of(config) else _KEYS[name][:1]
    candidates = [config.get(path) for path in paths]
    return next(filter(None, candidates), candidates[0])


def retired_keys(config: Node) -> Iterator[Problem]:
    version = version_of(config)
    for current, *retired in _KEYS.values() if version in VERSIONS[3:] else ():
        for path in retired:
            if (node := config.get(path)) and not (node.text and node.text.has_hole):
                message = f"{version} has no `{path}`, so kubeadm ignores its value"
                yield problem("unknown-key", node.anchor.at, message, f"it is now `{current}`")
