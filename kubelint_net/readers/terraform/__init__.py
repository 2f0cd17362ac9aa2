"""Terraform, read and never run. What does not resolve is unknown."""

from kubelint_net.readers.terraform.roots import read

__all__ = ["read"]
