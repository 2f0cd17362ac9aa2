"""The pipeline: discover, parse, read, group, judge. Every way of running the linter ends here."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from kubelint_net.grouping.arrange import arrange
from kubelint_net.grouping.verdicts import judge_layout
from kubelint_net.model.report import Report
from kubelint_net.model.violation import Severity
from kubelint_net.policy.findings import Rules, as_finding
from kubelint_net.policy.registry import run_checks
from kubelint_net.policy.reporting import Survey, combined, project_report
from kubelint_net.policy.settings import load_settings
from kubelint_net.readers.run import read_project
from kubelint_net.workspace.projects import find_projects
from kubelint_net.workspace.workspace import Workspace


class Options(NamedTuple):
    root: str | None = None
    config: str | None = None
    tracked_only: bool = False
    fail_on: Severity | None = None
    select: Sequence[str] = ()
    ignore: Sequence[str] = ()


def check(paths: Sequence[str], options: Options) -> Report:
    return combined([_judge(survey, options) for survey in _surveys(paths, options)])


def _surveys(paths: Sequence[str], options: Options) -> Iterator[Survey]:
    for project in find_projects(paths or ["."], options.root, tracked_only=options.tracked_only):
        settings = load_settings(project, options.config)
        workspace = Workspace(project.root, (f for f in project.files if not settings.excludes(f)))
        reading = read_project(workspace)
        layout = arrange(reading.parts, settings.clusters, workspace.paths)
        if settings.file:
            workspace.keep(settings.file)
        yield Survey(project, settings, workspace, layout, reading.skipped)


def _judge(survey: Survey, options: Options) -> Report:
    rules = Rules(survey.settings, options.select, options.ignore)
    judge = partial(run_checks, rules.active.values())
    findings = [
        as_finding(verdict, rules, survey.workspace)
        for verdict in judge_layout(survey.layout, judge, survey.settings.facts)
        if verdict.problem.rule in rules.active
        and any(survey.project.selects(label.at.path) for label in verdict.problem.violation.labels)
    ]
    return project_report(survey, findings, options.fail_on or survey.settings.fail_on)
