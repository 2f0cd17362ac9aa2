"""Run a policy's bad and good examples, each as a project of its own."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from kubelint_net import engine
from kubelint_net.model.errors import UsageError
from kubelint_net.model.report import Report
from kubelint_net.policy.registry import Policy


def differences(policy: Policy) -> Iterator[str]:
    """The bad example must draw the rule, and the good one must be read and must not."""
    prose = policy.prose()
    for kind, files in (("bad", prose.bad), ("good", prose.good)):
        with tempfile.TemporaryDirectory() as scratch:
            root = os.path.realpath(scratch)
            try:
                found = list(_differences(policy, kind, _check(policy, files, root)))
            except (UsageError, OSError) as error:
                found = [f"cannot be checked: {error}"]
        for line in found:
            yield f"the {kind} example {line}".replace(f"{os.path.relpath(root)}/", "")


def _check(policy: Policy, files: dict[str, str], root: str) -> Report:
    for name, content in files.items():
        path = Path(root, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode(errors="replace"))
    return engine.check([root], engine.Options(root, policies=[policy.path] if policy.path else ()))


def _differences(policy: Policy, kind: str, report: Report) -> Iterator[str]:
    drawn = [finding for finding in report.findings if finding.rule == policy.id]
    undecided = [place for place in report.unresolved if policy.id in place.message]
    if kind == "good":
        yield from (f"draws a finding: {f.path}:{f.line}: {f.message}" for f in drawn)
    if drawn:
        return
    if not (report.summary.clusters if policy.rule else report.summary.files):
        yield "holds no cluster that the linter recognises"
    elif undecided:
        yield f"cannot be judged, for an unknown value: {undecided[0].at}"
    elif kind == "bad":
        others = ", ".join(sorted({finding.rule for finding in report.findings}))
        yield "draws no finding of this policy" + (f", only {others}" if others else "")
