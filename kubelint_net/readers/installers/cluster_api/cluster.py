"""A Cluster, with its infrastructure and its control plane."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.readers.described.arguments import as_tree
from kubelint_net.readers.described.description import load_description
from kubelint_net.readers.described.found import Found as Facts
from kubelint_net.readers.described.inputs import TreeInputs
from kubelint_net.readers.described.interpreter import interpret
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.cluster_api.kubeadm import read_network
from kubelint_net.readers.installers.cluster_api.objects import Found, Objects
from kubelint_net.readers.installers.cluster_api.talos import read_talos
from kubelint_net.syntax.tree import Node, Sequence

_DESCRIBED = {"KThreesControlPlane": "cluster-api-k3s", "RKE2ControlPlane": "cluster-api-rke2"}
_FILES = ("kubeadmConfigSpec.files", "kthreesConfigSpec.files", "files")
_CONFIG_FILE = Pattern(r"\.(?:ya?ml|cfg|conf)$")


def read(file: File, reading: Reading) -> None:
    for cluster in reading.once("", Objects, Objects).clusters.get(file, ()):
        spec = cluster.root["spec"]
        if spec["clusterNetwork"] or spec["infrastructureRef"] or spec["topology"]:
            _read_cluster(cluster, reading)


def _read_cluster(cluster: Found, reading: Reading) -> None:
    known, spec = reading.once("", Objects, Objects), cluster.root["spec"]
    out, members = reading.part(cluster.file), known.of_cluster(cluster)
    out.part.files.update(each.file.host for each in members)
    plane = known.named(spec["controlPlaneRef"], cluster)
    infrastructure = known.named(spec["infrastructureRef"], cluster)
    named = {"cluster": cluster, "control-plane": plane, "infrastructure": infrastructure}
    entries = {name: each.root for name, each in named.items() if each} | _by_kind(members)
    root = as_tree(cluster.root.anchor, entries, is_open=False)
    _interpret("cluster-api", root, out)
    kind = plane.key[0] if plane else ""
    if kind in _DESCRIBED:
        _interpret(_DESCRIBED[kind], root, out)
    elif plane and kind == "TalosControlPlane":
        read_talos(spec["clusterNetwork"], plane, members, reading, out)
    else:
        is_kubeadm = plane and kind == "KubeadmControlPlane"
        read_network(spec, root["control-plane" if is_kubeadm else ""]["spec"], out)
    if plane:
        _embed_files(plane, reading, out)


def _by_kind(members: list[Found]) -> dict[str, Node]:
    lists: dict[str, Node] = {}
    for kind, alike in grouped(members, lambda each: each.key[0]).items():
        lists[kind] = items = Sequence(alike[0].root.document, alike[0].root.start)
        items.children = [each.root for each in alike]
    return lists


def _interpret(stem: str, root: Node, out: Collector) -> None:
    inputs = TreeInputs(description=load_description(stem), anchor=root.anchor, root=root)
    interpret(inputs, Facts(out))


def _embed_files(plane: Found, reading: Reading, out: Collector) -> None:
    """What it writes to its machines, such as kube-vip's manifest."""
    for entry in (each for path in _FILES for each in plane.root["spec"].get(path)):
        path, content = entry["path"].string, entry["content"].text
        if content and not entry["encoding"] and _CONFIG_FILE.search(path):
            reading.embed(plane.file, path, content, out.part)
