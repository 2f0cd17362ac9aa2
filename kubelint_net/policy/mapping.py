"""What the linter believes about a project, as `map` prints it."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from kubelint_net.grouping.candidates import in_effect
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.cluster_map import Entry, describe, place
from kubelint_net.model.errors import UsageError, bug_message
from kubelint_net.model.layout import Group, Member
from kubelint_net.policy.survey import Survey, files_of, unresolved_in


def project_map(surveys: Iterable[Survey]) -> Entry:
    clusters: list[Entry] = []
    alone: list[Entry] = []
    for survey in surveys:
        for path, cause in survey.crashes.items():
            raise UsageError(bug_message(f"{survey.project.shown(path)} was not read", cause))
        clusters += (_cluster(group, survey) for group in survey.selected_groups())
        alone += _members(survey.selected_alone(), survey.project.shown)
    return {"version": 1, "clusters": clusters, "alone": alone}


def _cluster(group: Group, survey: Survey) -> Entry:
    parts = [member.part for member in group.members]
    cluster = Cluster(group.name, in_effect(parts, (*group.facts, *survey.settings.facts)))
    return cluster_entry(group, cluster, survey.project.shown)


def cluster_entry(group: Group, cluster: Cluster, shown: Callable[[str], str]) -> Entry:
    parts = [member.part for member in group.members]
    unresolved = unresolved_in(group.members)
    return {
        "name": group.name,
        "tools": list(dict.fromkeys(part.definition.tool for part in parts if part.definition)),
        "files": [shown(path) for path in files_of(group.members)],
        "members": _members(group.members, shown),
        **describe(cluster, shown),
        "unresolved": [{"topic": each.topic.value} | place(each.at, shown) for each in unresolved],
    }


def _members(members: list[Member], shown: Callable[[str], str]) -> list[Entry]:
    """Each file once: with its own reason if it has one, else as a file that another pulls in."""
    rows: dict[str, tuple[Member, str]] = {}
    for member in members:
        rows.setdefault(member.part.path, (member, member.reason))
    for member in members:
        for path in sorted(member.part.files):
            rows.setdefault(path, (member, f"read with {member.part.path}"))
    return [
        {
            "path": shown(path),
            "tool": member.part.tool,
            "reason": reason,
            "shared": member.shared,
            "rival": member.rival,
        }
        for path, (member, reason) in rows.items()
    ]
