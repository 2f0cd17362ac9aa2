"""One line for each finding, for quickfix lists and problem matchers."""

from __future__ import annotations

from kubelint_net.model.report import Report
from kubelint_net.report.style import printable


def render(report: Report) -> str:
    lines = (
        f"{f.path}:{f.line}:{f.column}: {f.severity}[{f.rule}]: {f.message}"
        for f in report.findings
    )
    return "".join(f"{printable(line)}\n" for line in lines)
