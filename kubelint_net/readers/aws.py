"""What makes an EC2 instance a node that needs the cluster tag, in any template language."""

from __future__ import annotations

import re
from typing import NamedTuple

from kubelint_net.syntax.text import HOLE

CLOUD = "AWS"
_LEGACY_KEY, _KEY_PREFIX = "KubernetesCluster", "kubernetes.io/cluster/"
_EKS = r"/etc/eks/bootstrap\.sh|node\.eks\.aws/"
_RUNS_KUBELET = re.compile(
    r"kubelet|kubeadm\s+(?:init|join)|get\.(?:k3s|rke2)\.io|(?:k3s|rke2)[ -](?:server|agent)|"
    + _EKS,
    re.IGNORECASE,
)
_PROVIDER = re.compile(
    r"""cloud[-_]?provider(?:-name)?["']?(?:\s*value)?[\s=:]+["']?(aws|external)\b""", re.IGNORECASE
)
# The node tags itself, or is found without the tag.
_GETS_BY = re.compile(r"create-tags|provider-id|providerID")
_OWN_ID = re.compile(r"(?i)KubernetesCluster(?:ID|Tag)\s*=")
_CONTROLLER = re.compile(r"kubeadm\s+init|controller-manager")


class NodeEvidence(NamedTuple):
    external: bool
    needs_tag: bool


def node_evidence(user_data: str) -> NodeEvidence | None:
    """None unless the user data both runs a kubelet and turns a cloud provider on."""
    lines = [line for line in user_data.splitlines() if not line.lstrip().startswith("#")]
    script = "\n".join(line for line in lines if "cluster-autoscaler" not in line)
    providers = {provider.lower() for provider in _PROVIDER.findall(script)}
    if re.search(_EKS, script) or "provider-aws/cloud-controller-manager" in script:
        providers.add("aws")
    if not (providers and _RUNS_KUBELET.search(script)):
        return None
    gets_by = _GETS_BY.search(script) or (_OWN_ID.search(script) and _CONTROLLER.search(script))
    return NodeEvidence(external="aws" not in providers, needs_tag=not gets_by)


def cluster_id(key: str, value: str) -> str | None:
    """The id that a tag gives, in either spelling."""
    if key == _LEGACY_KEY:
        return value
    return key.removeprefix(_KEY_PREFIX) if key.startswith(_KEY_PREFIX) else None


def may_be_cluster_tag(key: str) -> bool:
    """Whether a key with an unknown piece could turn out to be the tag."""
    known, hole, _ = key.partition(HOLE)
    return bool(hole) and (_LEGACY_KEY.startswith(known) or _KEY_PREFIX.startswith(known))
