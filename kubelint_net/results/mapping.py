"""What the linter believes about a project, as `map` prints it."""

from __future__ import annotations

from collections.abc import Iterable

from kubelint_net.grouping.candidates import in_effect
from kubelint_net.grouping.description import cluster_entry, member_entries
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.cluster_map import Entry
from kubelint_net.model.errors import UsageError, bug_message
from kubelint_net.model.layout import Group
from kubelint_net.results.survey import Survey


def project_map(surveys: Iterable[Survey]) -> Entry:
    clusters: list[Entry] = []
    alone: list[Entry] = []
    for survey in surveys:
        for path, cause in survey.crashes.items():
            raise UsageError(bug_message(f"{survey.project.shown(path)} was not read", cause))
        clusters += (_cluster(group, survey) for group in survey.selected_groups())
        alone += member_entries(survey.selected_alone(), survey.project.shown)
    return {"version": 1, "clusters": clusters, "alone": alone}


def _cluster(group: Group, survey: Survey) -> Entry:
    parts = [member.part for member in group.members]
    cluster = Cluster(group.name, in_effect(parts, (*group.facts, *survey.settings.facts)))
    return cluster_entry(group, cluster, survey.project.shown)
