"""A project, read and grouped: what both `check` and `map` start from."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.coverage.accounting import Account, account_for
from kubelint_net.coverage.files import has_addresses, may_hold_settings
from kubelint_net.coverage.states import Standings, standings
from kubelint_net.expand.expansion import is_carrier
from kubelint_net.grouping.arrange import arrange
from kubelint_net.grouping.description import files_of
from kubelint_net.model.coverage import Unread
from kubelint_net.model.errors import UsageError, bug_message
from kubelint_net.model.layout import Declared, Group, Layout, Member
from kubelint_net.model.part import Part
from kubelint_net.policy.settings import Settings
from kubelint_net.policy.validation import errors_in_any_file
from kubelint_net.readers.framework.matching import is_wanted
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.framework.run import read_project
from kubelint_net.workspace.disk import Disk
from kubelint_net.workspace.projects import LOCK_NAME, Project
from kubelint_net.workspace.workspace import Workspace

if TYPE_CHECKING:
    from kubelint_net.locking.matching import Match


class Survey(NamedTuple):
    """`skipped` gives the reason for each file that was passed over, and `crashes` each bug."""

    project: Project
    settings: Settings
    workspace: Workspace
    layout: Layout
    skipped: dict[str, str]
    crashes: dict[str, str]
    account: Account
    standings: dict[str, Standings]
    locks: tuple[Match, ...] = ()

    def without_crashes(self) -> Survey:
        """For a result that has no way to say that a file was left out."""
        for path, cause in self.crashes.items():
            raise UsageError(bug_message(f"{self.project.shown(path)} was not read", cause))
        return self

    def selected_unread(self) -> list[Unread]:
        """With their paths as the user sees them."""
        chosen = (each for each in self.account.unread if self.project.selects(each.file))
        return [
            each._replace(at=each.at._replace(path=self.project.shown(each.file)))
            for each in chosen
        ]

    def selected_groups(self) -> list[Group]:
        return [group for group in self.layout.groups if self._concerns(group.members)]

    def selected_alone(self) -> list[Member]:
        return [member for member in self.layout.alone if self._concerns([member])]

    def _concerns(self, members: list[Member]) -> bool:
        # The settings and the lock bear on every cluster.
        common = (LOCK_NAME, *(file.path for file in self.settings.files))
        is_named = not self.project.selected.isdisjoint(common)
        return is_named or any(map(self.project.selects, files_of(members)))

    def recognised_files(self) -> list[str]:
        members = (member for group in self.layout.groups for member in group.members)
        settings = [file.path for file in self.settings.files]
        unread = {each.file for each in self.account.unread}
        return sorted({*files_of([*members, *self.layout.alone]), *unread, *settings})


def survey_of(project: Project, settings: Settings, disk: Disk) -> Survey:
    # The examples in a policy are no part of any cluster.
    own = {project.inside(policy.path) for policy in settings.registry.values() if policy.path}
    own |= {LOCK_NAME, *(file.path for file in settings.files)}
    paths = [path for path in project.files if not (settings.excludes(path) or path in own)]
    workspace = Workspace(project.root, paths, disk)
    found = workspace.discover(may_hold_settings, _is_of_interest)
    reading = read_project(workspace, found, dict(settings.variables).get("", {}))
    parts = _all_parts(reading, settings)
    if settings.bindings:
        from kubelint_net.coverage.bindings import bound_parts

        with errors_in_any_file(project.shown):
            parts += bound_parts(settings.bindings, workspace, paths)
    for file in settings.files:
        workspace.keep(file)
    layout = arrange(parts, settings.clusters, paths)._replace(remote=settings.remote)
    linted = (file for file in found.files if not file.name.startswith(".kubelint-net"))
    # What is generated for an inventory that is no cluster's is never judged.
    placed = {member.part for group in layout.groups for member in group.members}
    judged = [part for part in parts if part in placed or not part.owner]
    account = account_for(linted, judged, reading.expansion.overridden)
    known = standings(layout, settings.facts, account.unread)
    survey = Survey(
        project, settings, workspace, layout, reading.skipped, reading.crashes, account, known
    )
    lock = os.path.join(project.root, LOCK_NAME)
    has_lock = os.path.lexists(lock) or lock in disk.unsaved
    return _with_locks(survey, disk) if has_lock else survey


def _with_locks(survey: Survey, disk: Disk) -> Survey:
    from kubelint_net.locking.file import read_lock
    from kubelint_net.locking.matching import matches, with_locks

    file, entries = read_lock(survey.project, disk)
    survey.workspace.keep(file)
    found = matches(entries, survey.layout, survey.standings)
    return survey._replace(layout=with_locks(survey.layout, found), locks=tuple(found))


def _is_of_interest(file: File) -> bool:
    """One that may call a script, or set Terraform's variables, decides whether fallbacks count."""
    return (
        is_wanted(file)
        or is_carrier(file)
        or has_addresses(file)
        or file.mentions(".sh", "TF_VAR_")
    )


def _own_parts(cluster: Declared, settings: Settings, common: Reading) -> list[Part]:
    """A cluster that has variables gets a reading of its own, since it may share its files."""
    others = [each.includes for each in settings.clusters if each is not cluster]
    workspace = common.workspace.only(
        lambda path: cluster.includes(path) or not any(includes(path) for includes in others)
    )
    variables = dict(settings.variables)
    found = workspace.discover(may_hold_settings, _is_of_interest)
    reading = read_project(workspace, found, variables[""] | variables[cluster.name])
    common.crashes |= reading.crashes
    parts = [part for part in reading.parts if cluster.includes((part.owner or part).path)]
    for part in parts:
        part.for_cluster = cluster.name
    return parts


def _all_parts(common: Reading, settings: Settings) -> list[Part]:
    apart = [each for each in settings.clusters if each.has_variables]

    def is_read_anew(path: str) -> bool:
        return any(each.includes(path) for each in apart) and all(
            each.has_variables for each in settings.clusters if each.includes(path)
        )

    parts = [part for part in common.parts if not is_read_anew((part.owner or part).path)]
    return parts + [part for cluster in apart for part in _own_parts(cluster, settings, common)]
