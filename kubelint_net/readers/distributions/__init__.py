"""Kubernetes distributions with a config of their own."""
