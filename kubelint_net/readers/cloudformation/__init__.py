"""CloudFormation templates, in YAML and JSON."""

from kubelint_net.readers.cloudformation.nodes import read

__all__ = ["read"]
