"""Find what nothing else deploys, and roll each out."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache, partial

from kubelint_net.artifacts.command import Command
from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.budget import ExhaustedError
from kubelint_net.evaluate.placeholders import Lookup, filled
from kubelint_net.evaluate.trees import absent
from kubelint_net.expand.entries import callers_first
from kubelint_net.expand.expansion import Expansion
from kubelint_net.expand.gitops import commands, flux
from kubelint_net.expand.gitops.handing_over import hand_over
from kubelint_net.expand.gitops.helm.charts import install_by_itself, is_copied
from kubelint_net.expand.gitops.kustomize import build
from kubelint_net.expand.gitops.manifests import Manifest, Route, manifests_in
from kubelint_net.expand.gitops.project import GitOpsProject
from kubelint_net.expand.gitops.rollout import Rollout
from kubelint_net.model.deployment import Reach
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import side_folder

_OBJECT = Pattern(r"""(?m)(?:^|[{,])[ {"']*metadata\b""")
# A values file that goes with the others, or is put aside.
_NO_ENVIRONMENT = Pattern(r"(?<![a-z])(?:secrets?|encrypted|enc|sops|disabled)(?![a-z])[^/]*$")


def expand_all(files: list[File], given: list[Command], expansion: Expansion) -> None:
    """A file that an earlier entry has reached is no entry."""
    entries = _Entries(files, expansion)
    entries.follow_flux()
    for command in given:
        entries.follow_command(command)
    entries.follow_builds()
    entries.follow_helm()
    entries.follow_loose_files()
    hand_over(entries.rollouts, entries.project)


def _is_made(file: File) -> bool:
    """By another carrier, or for one."""
    return file.is_template or file.path != file.host or "/templates/" in file.path


class _Entries:
    def __init__(self, files: list[File], expansion: Expansion) -> None:
        self.project = GitOpsProject(files, expansion)
        self.rollouts: list[Rollout] = []
        self._files = files
        self._has_entry_point = False

    def _roll_out(
        self, file: File, start: Callable[[Rollout], Iterable[Manifest]], reach: Reach | None = None
    ) -> Rollout:
        """What was found before the budget ran out still counts."""
        rollout = Rollout(self.project, file.host, reach)
        self.rollouts.append(rollout)
        try:
            rollout.apply(start(rollout))
        except (ExhaustedError, RecursionError):
            self.project.expansion.unfinished[file] = "it takes too many steps to follow"
            self.project.is_followed = False
        return rollout

    def follow_flux(self) -> None:
        """An entry point that another reaches is a part of that one."""
        project = self.project
        live = (f for f in self._files if not (f.is_template or side_folder(f.path)))
        found = {each: file for file in live for each in flux.entry_folders(file, project.links)}
        for folder in found:
            project.links.add_folder(folder)
        project.leading = project.links.above(project.leading)
        for folder, file in sorted(found.items(), key=lambda each: each[0].count("/")):
            if project.links.node(folder) in project.reached:
                continue
            self._has_entry_point = True
            project.links.extend(project.synced, folder)
            # The Kustomization of `flux bootstrap` may have variables and patches for its folder.
            is_object = file in project.syncs and not file.mentions("sync:")
            route = Route(is_synced=True).through(file)
            rollout = self._roll_out(
                file, partial(build, file.path if is_object else folder, route)
            )
            rollout.entry = rollout.site = posixpath.join(folder, "kustomization.yaml")

    def follow_command(self, command: Command) -> None:
        words = self.project.expansion.hints.as_deployer(command)
        rollout = self._roll_out(command.file, partial(commands.follow, command, words))
        rollout.origin = command.file.origin._replace(machine=None)

    def follow_builds(self) -> None:
        """Kustomizations and syncs. Those that lie below another's folder may be left out of it."""
        project, own = self.project, set(self._files)
        roots = {f.path: f for f in (*project.syncs, *project.builds) if f in own}
        paths = sorted(
            project.leading & roots.keys() - project.reached,
            key=lambda path: (bool(project.kustomizations_above(path)), path.count("/"), path),
        )
        callers = {path: project.links.callers.get(path, []) for path in project.leading}
        for path in callers_first(paths, callers):
            if path in roots and path not in project.reached and not self._is_in_chart(path):
                file = roots[path]
                is_build = project.links.kustomization(file.folder) is file
                if not (is_build and re.search(r"(?m)^kind: *Component", file.text.value)):
                    start = partial(self._build, file, file.folder if is_build else path)
                    self._roll_out(file, start, self._reach_of(file))

    def _build(self, file: File, path: str, rollout: Rollout) -> list[Manifest]:
        return build(path, self._guessed_route(file, rollout), rollout)

    def _is_in_chart(self, path: str) -> bool:
        chart, inside, _ = path.rpartition("templates/")
        return bool(inside) and f"{chart}Chart.yaml" in self.project.files

    def _reach_of(self, file: File) -> Reach | None:
        if self.project.is_left_out(file.path):
            return Reach.LEFT_OUT
        is_bypassed = self._has_entry_point and file.path not in self.project.synced
        return Reach.BYPASSED if is_bypassed and file.mentions(flux.GROUP) else None

    def follow_helm(self) -> None:
        project = self.project
        for file in self._files:
            if "helmfile" in file.path and file.mentions("releases:"):
                self._follow_helmfile(file)
        charts = (f for f in self._files if f.name == "Chart.yaml" and f.path in project.leading)
        for file in sorted(charts, key=lambda file: file.path.count("/")):
            if file.path not in project.reached and not is_copied(file):
                beside = project.expansion.workspace.below(file.folder)
                pattern = rf"{re.escape(file.folder)}/?(?!templates/|charts/).*values.*\.ya?ml"
                own = posixpath.join(file.folder, "values.yaml")
                named = (p for p in beside if re.fullmatch(pattern, p) and p != own)
                others = [project.open(p) for p in named if not _NO_ENVIRONMENT.search(p)]
                for values in others or [None]:
                    start = partial(install_by_itself, file, values=values)
                    self._roll_out(values or file, start, self._reach_of(file))

    def _follow_helmfile(self, file: File) -> None:
        from kubelint_net.expand.gitops.helm import helmfile

        if not (self.project.names_release(file.text) or file.mentions("chart: .", "{{")):
            return
        try:
            names = helmfile.environments(file, Rollout(self.project, file.host))
        except ExhaustedError as error:
            self.project.expansion.unfinished[file] = str(error)
            return
        for name in names:
            rollout = self._roll_out(file, partial(helmfile.follow, file, name), Reach.BY_HAND)
            if names[1:]:
                rollout.environment = name
                rollout.site = posixpath.join(file.folder, "environments", name, file.name)

    def follow_loose_files(self) -> None:
        project, own = self.project, set(self._files)
        is_gitops = bool(project.syncs or own.intersection(project.builds))
        for path in sorted(project.wanted - project.reached - project.patches):
            file = project.files[path]
            is_used = path in project.applied and not _OBJECT.search(file.text.value)
            if (is_gitops or file in own) and not is_used and file not in project.builds:
                is_object = file.mentions("apiVersion") and _OBJECT.search(file.text.value)
                if is_object or (project.source_names and file.mentions("${")):
                    reach = (
                        self._reach_of(file) if is_object and not _is_made(file) else Reach.BY_HAND
                    )
                    reach = reach or (Reach.BY_HAND if path in project.applied else None)
                    self._roll_out(file, partial(self._loose, file), reach)

    def _loose(self, file: File, rollout: Rollout) -> Iterable[Manifest]:
        return manifests_in(file, self._guessed_route(file, rollout), rollout.budget)

    def _guessed_route(self, file: File, rollout: Rollout) -> Route:
        """Flux may apply it in a way that is not followed, so it gets the nearest variables."""
        asker = Manifest(file, file.text, "", Route())
        names = sorted(self.project.source_names)
        sources = [(kind, name) for name in names for kind in ("ConfigMap", "Secret")]
        given = absent(file.text[:0])

        @cache
        def look_up(name: str) -> Lookup:
            each = (flux.Substitution(given, [source], asker, "", rollout) for source in sources)
            values = [value for one in each for value in one.look_up(name).values]
            return Lookup(values, "no Kustomization is known to apply this file")

        is_filled = names and file.path == file.host and file.path.endswith((".yaml", ".yml"))
        is_filled = is_filled and file not in self.project.syncs
        return Route(fill=partial(filled, look_up=look_up)) if is_filled else Route()
