"""Terraform, read and never run. What does not resolve is unknown."""
