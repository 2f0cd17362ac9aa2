"""flannel's network config: as a file, and in its ConfigMap."""
