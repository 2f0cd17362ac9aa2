"""Workflow commands, which GitHub Actions shows on a pull request's lines."""

from __future__ import annotations

from kubelint_net.model.report import Finding, Report
from kubelint_net.report.plain import details
from kubelint_net.report.style import printable

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_IN_MESSAGE = {ord(character): f"%{ord(character):02X}" for character in "%\r\n"}
_IN_PROPERTY = {ord(character): f"%{ord(character):02X}" for character in "%\r\n:,"}


def render(report: Report) -> str:
    return "".join(map(_annotation, report.findings))


def _annotation(finding: Finding) -> str:
    at = finding.places[0].at
    properties = {"title": f"kubelint-net ({finding.rule})", "file": at.path, "line": at.line}
    properties["endLine"] = at.end_line
    if at.line == at.end_line:  # GitHub takes columns only within one line
        properties |= {"col": at.column, "endColumn": max(at.end_column, at.column)}
    listed = ",".join(
        f"{name}={printable(str(value).translate(_IN_PROPERTY))}"
        for name, value in properties.items()
    )
    return f"::{_COMMANDS[finding.severity]} {listed}::{details(finding).translate(_IN_MESSAGE)}\n"
