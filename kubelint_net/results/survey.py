"""A project, read and grouped: what both `check` and `map` start from."""

from __future__ import annotations

from typing import NamedTuple

from kubelint_net.grouping.description import files_of
from kubelint_net.model.layout import Group, Layout, Member
from kubelint_net.policy.settings import Settings
from kubelint_net.workspace.projects import Project
from kubelint_net.workspace.workspace import Workspace


class Survey(NamedTuple):
    """`skipped` gives the reason for each file that was passed over, and `crashes` each bug."""

    project: Project
    settings: Settings
    workspace: Workspace
    layout: Layout
    skipped: dict[str, str]
    crashes: dict[str, str]

    def selected_groups(self) -> list[Group]:
        return [group for group in self.layout.groups if self._concerns(group.members)]

    def selected_alone(self) -> list[Member]:
        return [member for member in self.layout.alone if self._concerns([member])]

    def _concerns(self, members: list[Member]) -> bool:
        # The settings bear on every cluster.
        settings = [self.settings.file.path] if self.settings.file else []
        named = [path for path in settings if path in self.project.selected]
        return bool(named) or any(map(self.project.selects, files_of(members)))

    def recognised_files(self) -> list[str]:
        members = (member for group in self.layout.groups for member in group.members)
        settings = [self.settings.file.path] if self.settings.file else []
        return files_of([*members, *self.layout.alone]) + settings
