"""Kubernetes objects of no one installer, and Helm, Kustomize and Flux, which fill them in."""
