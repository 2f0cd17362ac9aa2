from __future__ import annotations

from kubelint_net.model.facts.ranges import Relation, Role
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.components.apiserver import read_client
from kubelint_net.readers.components.dialect import kubernetes_dialect
from kubelint_net.syntax.flags import Flags

NAME = "kube-controller-manager"
DIALECT = kubernetes_dialect(
    NAME, "allocate-node-cidrs configure-cloud-routes use-service-account-credentials"
)


def read(flags: Flags, out: Collector) -> None:
    read_client(flags, out)
    read_overrides(flags, out, allocates=flags.is_on("allocate-node-cidrs"))


def read_overrides(flags: Flags, out: Collector, *, allocates: bool) -> None:
    """Unless it `allocates` blocks to nodes, the pod range has no effect."""
    relation = Relation.DEFINES if allocates else Relation.UNUSED
    out.ranges(flags.get("cluster-cidr"), Role.POD, NAME, relation)
    out.ranges(flags.get("service-cluster-ip-range"), Role.SERVICE, NAME, Relation.REPEATS)
