"""kubeadm's config files and command line."""

from kubelint_net.readers.kubeadm.config import read

__all__ = ["read"]
