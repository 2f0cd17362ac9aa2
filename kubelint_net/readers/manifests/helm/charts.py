"""The charts whose values are read."""

from __future__ import annotations

from collections.abc import Callable

from kubelint_net.model.facts.cloud import CloudController
from kubelint_net.model.facts.pod_network import PodNetwork
from kubelint_net.model.facts.ranges import Relation, Role
from kubelint_net.readers.addons import calico, cilium, kube_vip, metallb
from kubelint_net.readers.clouds import provider_config
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.manifests.helm.values import Values
from kubelint_net.readers.shared.installed_dns import add_dns_service


def _read_flannel(values: Values, out: Collector) -> None:
    default = values.anchor.standing_for("10.244.0.0/16", "the chart") if values.complete else None
    out.ranges(values.get("podCidr").text or default, Role.POD, "flannel", Relation.COVERS)
    out.cni(PodNetwork(at=values.anchor.at, name="flannel", uses_node_blocks=True))


def _read_coredns(values: Values, out: Collector) -> None:
    if text := values.get("service.clusterIP").text:
        add_dns_service("kube-dns", [text], out, is_stated=True)


def _read_openstack(values: Values, out: Collector) -> None:
    out.add(CloudController(at=values.anchor.at, cloud=provider_config.OPENSTACK))
    config = values.get("cloudConfig")
    if config and values.complete and not values.get("cloudConfigContents"):
        settings = {key: config["networking"][key].texts() for key in provider_config.NETWORK_KEYS}
        provider_config.add_address_filter(config.anchor, settings, out)


def _read_aws(values: Values, out: Collector) -> None:
    out.add(CloudController(at=values.anchor.at, cloud="AWS"))


CHARTS: dict[str, Callable[[Values, Collector], None]] = {
    "cilium": cilium.read_values,
    "tigera-operator": lambda values, out: calico.read_installation(
        values.get("installation"), out
    ),
    "flannel": _read_flannel,
    "metallb": metallb.read_values,
    "kube-vip": kube_vip.read_values,
    "coredns": _read_coredns,
    "openstack-cloud-controller-manager": _read_openstack,
    "aws-cloud-controller-manager": _read_aws,
}


def chart_named(name: str) -> str:
    """The known chart that a name or a path stands for, or nothing."""
    last = name.rpartition("/")[2]
    return last if last.removeprefix("rke2-") in CHARTS else ""


def read_release(values: Values, out: Collector) -> None:
    out.part.tool = values.chart
    CHARTS[values.chart.removeprefix("rke2-")](values, out)
