"""GitLab's code quality report."""

from __future__ import annotations

import json

from kubelint_net.model.report import Report
from kubelint_net.report.plain import fingerprinted

_SEVERITIES = {"error": "critical", "warning": "major", "note": "info"}


def render(report: Report) -> str:
    issues = [
        {
            "description": finding.message,
            "check_name": finding.rule,
            "fingerprint": fingerprint,
            "severity": _SEVERITIES[finding.severity],
            "location": {"path": finding.path, "lines": {"begin": finding.line}},
        }
        for finding, fingerprint in fingerprinted(report.findings)
    ]
    return json.dumps(issues, indent=2) + "\n"
