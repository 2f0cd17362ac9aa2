"""The tag by which a cloud provider finds its cluster's instances."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.cloud import CloudController, CloudNode
from kubelint_net.model.violation import Severity, Violation


def missing(cluster: Cluster) -> Iterator[Violation]:
    controllers = {controller.cloud: controller for controller in cluster.all(CloudController)}
    for node in cluster.all(CloudNode):
        controller = controllers.get(node.cloud) if node.external else None
        if node.cluster_ids or not node.needs_tag or (node.external and not controller):
            continue
        labels = [node.label("its instances run a kubelet with the cloud provider")]
        advice = node.how_to_tag
        if node.withheld:
            labels.insert(0, node.label("the tag stays on the group", node.withheld))
            advice = "have the tag propagated at launch"
        if controller:
            labels.append(controller.label("the controller that looks them up"))
        unless = f", unless {node.unseen_tags}" if node.unseen_tags else ""
        yield Violation(
            f"the instances of {node.name} get no cluster tag{unless}: the {node.cloud} provider "
            "does not find them, and they never become nodes",
            tuple(labels),
            advice,
            None if node.unseen_tags else Severity.ERROR,
        )
