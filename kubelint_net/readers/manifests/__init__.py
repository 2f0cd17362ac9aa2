"""Kubernetes objects that belong to no one installer."""
