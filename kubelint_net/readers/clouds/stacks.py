"""A stack that makes nodes is a cluster, or a part of the one that its files define."""

from __future__ import annotations

import re

from kubelint_net.artifacts.resource import Resource, Stack
from kubelint_net.model.part import Definition, Extent
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.readers.clouds.aws import resources as aws
from kubelint_net.readers.clouds.openstack import resources as openstack
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.shared.stacks import is_first, is_node, script_of

_MANAGED = Pattern(
    r"aws_eks_cluster|google_container_cluster|azurerm_kubernetes_cluster|.*/eks/[^/]*"
)


def read(resource: Resource, reading: Reading) -> None:
    for members in _clusters(resource.stack) if is_first(resource, reading) else ():
        managed = next(filter(_is_managed, members), None)
        if managed and (part := reading.declared.get(managed)):
            aws.read(members, Collector(part))
        elif first := managed or next(filter(is_node, members), None):
            out = reading.part(first.file)
            out.part.path = first.file.origin.entry
            scope = Extent.CLUSTER if managed else Extent.ATTACHED
            out.part.definition = Definition("Terraform", scope=scope)
            aws.read(members, out)
            openstack.read(members, out)


def _is_managed(resource: Resource) -> bool:
    return bool(_MANAGED.fullmatch(resource.type))


def _clusters(stack: Stack) -> list[list[Resource]]:
    """Several, if it calls modules with a control plane each."""
    calls = grouped(stack, lambda resource: resource.call).values()
    whole = [members for members in calls if any(map(_starts_cluster, members))]
    return whole if len(whole) > 1 else [list(stack)]


def _starts_cluster(resource: Resource) -> bool:
    starts = re.search(r"kubeadm\s+init|--cluster-init", script_of(resource))
    return _is_managed(resource) or bool(starts)
