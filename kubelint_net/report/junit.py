"""JUnit XML: a test case for each finding, and one that passes for each file without any."""

from __future__ import annotations

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kubelint_net.model.report import Report
from kubelint_net.report.plain import details
from kubelint_net.report.style import printable


def render(report: Report) -> str:
    suites = Element("testsuites", name="kubelint-net")
    suite = SubElement(suites, "testsuite", name="kubelint-net")
    for finding in report.findings:
        path, line = printable(finding.path), str(finding.line)
        name = f"{finding.rule} at {line}:{finding.column}"
        case = SubElement(suite, "testcase", classname=path, name=name, file=path, line=line)
        if finding.fails:
            message = printable(finding.message)
            body = SubElement(case, "failure", type=finding.severity.value, message=message)
        else:
            body = SubElement(case, "system-out")
        body.text = details(finding)
    checked = {path for each in report.checked for path in each.files}
    for path in map(printable, sorted(checked - {finding.path for finding in report.findings})):
        SubElement(suite, "testcase", classname=path, name="no findings", file=path)
    failures = sum(finding.fails for finding in report.findings)
    for element in (suites, suite):
        element.attrib |= {"tests": str(len(suite)), "failures": str(failures), "errors": "0"}
    indent(suites)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(suites).decode()}\n'
