"""Put together the report of a run: what was found, and what was and was not checked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from kubelint_net.grouping.candidates import in_effect
from kubelint_net.model.facts.base import Unknown
from kubelint_net.model.layout import Layout, Member
from kubelint_net.model.location import Location
from kubelint_net.model.report import Checked, Finding, Join, Place, Report, Summary
from kubelint_net.model.violation import Severity
from kubelint_net.policy.settings import Settings
from kubelint_net.workspace.projects import Project
from kubelint_net.workspace.workspace import Workspace


class Survey(NamedTuple):
    """A project, read and grouped. `skipped` gives the reason for each file passed over."""

    project: Project
    settings: Settings
    workspace: Workspace
    layout: Layout
    skipped: dict[str, str]

    def concerns(self, members: Iterable[Member]) -> bool:
        return any(self.project.selects(path) for path in files_of(members))

    def shown(self, at: Location) -> Location:
        return at._replace(path=self.project.shown(at.path))


def files_of(members: Iterable[Member]) -> list[str]:
    return sorted({path for member in members for path in member.part.files})


def unresolved_in(members: Iterable[Member]) -> list[Unknown]:
    facts = in_effect(member.part for member in members)
    unknown = (fact for fact in facts if isinstance(fact, Unknown) and not fact.reported)
    return list({fact.at[:3]: fact for fact in unknown}.values())


def project_report(survey: Survey, findings: list[Finding], fail_on: Severity) -> Report:
    shown = survey.project.shown
    scopes: list[tuple[str | None, list[Member]]] = [
        (group.name, group.members)
        for group in survey.layout.groups
        if survey.concerns(group.members)
    ]
    if alone := [member for member in survey.layout.alone if survey.concerns([member])]:
        scopes.append((None, alone))
    unresolved = {u.at: u.topic for _, members in scopes for u in unresolved_in(members)}
    skipped = {path: why for path, why in survey.skipped.items() if survey.project.selects(path)}
    return Report(
        findings=tuple(_as_shown(finding, survey) for finding in findings),
        failed=any(finding.severity.reaches(fail_on) for finding in findings),
        checked=tuple(Checked(name, tuple(map(shown, files_of(m)))) for name, m in scopes),
        unresolved=tuple(Place(survey.shown(at), topic, "") for at, topic in unresolved.items()),
        skipped=tuple(Place(Location(shown(path)), why, "") for path, why in skipped.items()),
    )


def _as_shown(finding: Finding, survey: Survey) -> Finding:
    return finding._replace(
        places=tuple(place._replace(at=survey.shown(place.at)) for place in finding.places),
        joins=tuple(Join(survey.project.shown(path), reason) for path, reason in finding.joins),
    )


def combined(reports: list[Report]) -> Report:
    findings = sorted(
        (finding for report in reports for finding in report.findings),
        key=lambda finding: (finding.path, finding.line, finding.column, finding.rule),
    )
    checked = tuple(each for report in reports for each in report.checked)
    unresolved = tuple(sorted(each for report in reports for each in report.unresolved))
    skipped = tuple(sorted(each for report in reports for each in report.skipped))
    severities = Counter(finding.severity for finding in findings)
    summary = Summary(
        files=len({path for each in checked for path in each.files}),
        clusters=sum(each.cluster is not None for each in checked),
        unresolved=len(unresolved),
        errors=severities[Severity.ERROR],
        warnings=severities[Severity.WARNING],
        notes=severities[Severity.NOTE],
        suppressed=sum(report.summary.suppressed for report in reports),
        baselined=sum(report.summary.baselined for report in reports),
        stale_baseline=sum(report.summary.stale_baseline for report in reports),
        skipped=len(skipped),
    )
    failed = any(report.failed for report in reports)
    return Report(tuple(findings), summary, failed, checked, unresolved, skipped)
