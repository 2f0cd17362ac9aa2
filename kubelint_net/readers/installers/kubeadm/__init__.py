"""kubeadm's config files and command line."""
