"""Pod networks known only by name: applied from a URL, or from a chart that is not read."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.model.facts.pod_network import PodNetwork
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.shared.installed_network import add_network
from kubelint_net.syntax.text import Text

_STOCK_FLANNEL = Pattern(
    r"https?://[\w.]*github[\w.]*/(?:coreos|flannel-io)/flannel/.*kube-flannel\.yml"
)
# Weave's makers have other products.
_BY_NAME = Pattern(
    r"(?i)calico|tigera|cilium|antrea|kube-router|kube-ovn|canal|flannel"
    r"|weave(?=$|[-_]?(?:net|kube|daemonset|cni)|\.ya?ml|\.works/k8s/(?:v[\d.]+/)?net)"
)


def holds_flannel(file: File) -> bool:
    """Then flannel is the pod network, and what stands beside it only enforces policy."""
    return file.mentions("net-conf.json") and bool(
        re.search(r"(?m)^[^#\n]*net-conf\.json", file.text.value)
    )


def is_in_flannels_map(file: File) -> bool:
    """Then it is read with the rest of that ConfigMap."""
    holder = file.held_in
    return bool(holder and holder["kind"].string == "ConfigMap" and holder["data"]["net-conf.json"])


def read_remote_manifest(word: Text, file: File, reading: Reading) -> bool:
    """Whether an argument of kubectl or Helm names a pod network."""
    if _STOCK_FLANNEL.fullmatch(word.value):
        from kubelint_net.readers.addons.flannel.manifests import read_stock_manifest

        read_stock_manifest(word, reading.part(file, "flannel"))
        return True
    name = word.find(_BY_NAME)
    if name:
        out = reading.part(file, name.value)
        out.cni(PodNetwork(at=name.at, name=name.value))
        add_network(name.value, name, out, is_chained=bool(word.find("(?i)policy|chain")))
    return name is not None
