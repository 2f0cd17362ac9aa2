"""A plain values file, known by the keys that only its chart has."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.release import Release
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.manifests.helm.charts import read_release
from kubelint_net.readers.manifests.helm.releases import Loaded

_SIGNS = {
    "cilium": (
        "kubeProxyReplacement",
        "k8sServiceHost",
        "ipv4NativeRoutingCIDR",
        "ipam.operator",
        "ipam.mode",
    ),
    "tigera-operator": ("installation.calicoNetwork",),
    "metallb": ("configInline.address-pools",),
    "kube-vip": ("env.vip_arp", "env.cp_enable"),
    "openstack-cloud-controller-manager": ("cloudConfig.global", "cloudConfig.networking"),
}
# What tells a broken file from any other chart's.
_OURS = Pattern(
    r"(?m)^[ \t]*(?:kubeProxyReplacement|k8sServiceHost|ipv4NativeRoutingCIDR"
    r"|clusterPoolIPv[46]PodCIDRList|calicoNetwork|address-pools|vip_arp)\b"
)


def read(file: File, reading: Reading) -> None:
    # A chart's own values.yaml holds its defaults, and says nothing of any cluster.
    description = f"{file.folder}/Chart.yaml".lstrip("/")
    is_chart_source = reading.has_file(f"{file.folder}/templates".lstrip("/"), bool) and (
        file.name == "values.yaml" or reading.has_file(file.folder, description.__eq__)
    )
    is_loaded = file.path in reading.once("", Loaded, Loaded)
    if is_loaded or re.search(r"(?:group|host)_vars/", file.path):
        return
    for root in documents(file, reading, ":", None if is_chart_source else _OURS):
        for chart, signs in _SIGNS.items():
            values = root[chart] or root  # a wrapper chart nests them under its dependency
            sign = next(filter(None, map(values.get, signs)), None)
            if sign and not (is_chart_source and values is root):
                # Only the file that speaks of IPAM is likely to be all that is said of it.
                complete = chart != "cilium" or bool(values["ipam"]) or _is_alone(file, reading)
                anchor = (values["ipam"] or sign).anchor
                release = Release(chart, chart, "", values, complete, anchor, file)
                read_release(release, reading.part(file))


def _is_alone(file: File, reading: Reading) -> bool:
    return not reading.has_file("", lambda path: path != file.path and "cilium" in path)
