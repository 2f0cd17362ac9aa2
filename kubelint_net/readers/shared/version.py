"""The Kubernetes version that an installer is asked for."""

from __future__ import annotations

from kubelint_net.model.facts.version import KubernetesVersion
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.syntax.text import Text

_VERSION = Pattern(r"(?:v|stable-)?(1\.\d\d?(?:\.\d{1,3})?)(?:[-+][\w.+-]+)?")


def read_version(text: Text | None, out: Collector) -> None:
    """A channel such as `stable`, like a template, says nothing."""
    if text and (found := _VERSION.fullmatch(text.value)):
        out.add(KubernetesVersion(at=text.at, number=found[1]))
