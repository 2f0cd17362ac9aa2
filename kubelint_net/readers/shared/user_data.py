"""What a cloud instance's user data shows of it, in any template language."""

from __future__ import annotations

from kubelint_net.model.pattern import Pattern

EKS = r"/etc/eks/bootstrap\.sh|node\.eks\.aws/"
RUNS_KUBELET = Pattern(
    rf"(?i)kubelet|kubeadm\s+(?:init|join)|get\.(?:k3s|rke2)\.io"
    rf"|(?:k3s|rke2)[ -](?:server|agent)|{EKS}"
)
_PROVIDER = Pattern(
    r"""(?i)cloud[-_]?provider(?:-name)?["']?(?:\s*value)?[\s=:]+["']?(aws|openstack|external)\b"""
)
_CONTROL_PLANE = Pattern(r"kubeadm\s+init|kube-apiserver|(?:k3s|rke2)[ -]server|--cluster-init")


def without_comments(script: str) -> str:
    """The autoscaler has a flag named as the kubelet's, so its lines go too."""
    lines = (line for line in script.splitlines() if not line.lstrip().startswith("#"))
    return "\n".join(line for line in lines if "cluster-autoscaler" not in line)


def providers(script: str) -> set[str]:
    return {provider.lower() for provider in _PROVIDER.findall(script)}


def sets_up_node(script: str) -> bool:
    return starts_control_plane(script) or bool(RUNS_KUBELET.search(without_comments(script)))


def starts_control_plane(script: str) -> bool:
    return bool(_CONTROL_PLANE.search(without_comments(script)))
