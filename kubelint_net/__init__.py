"""Lint the network settings in the files that Kubernetes clusters are built from."""

from __future__ import annotations

import os
from collections.abc import Iterable

from kubelint_net.model.errors import UsageError
from kubelint_net.model.report import Finding, Report, Summary
from kubelint_net.model.version import __version__

__all__ = ["Finding", "Report", "Summary", "UsageError", "__version__", "check"]

_Path = str | os.PathLike[str]


def check(paths: _Path | Iterable[_Path] = ".") -> Report:
    """Judge each path in its project, as `kubelint-net check` does.

    Raises UsageError where the command would exit 2.
    """
    from kubelint_net import engine

    named = [paths] if isinstance(paths, str | os.PathLike) else paths
    return engine.check([os.fspath(path) for path in named], engine.Options())
