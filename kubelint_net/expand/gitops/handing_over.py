"""Give the readers each file as it is deployed, once for each environment, and the releases."""

from __future__ import annotations

import posixpath
from collections.abc import Hashable, Iterator
from copy import copy
from itertools import combinations
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.origin import Origin
from kubelint_net.evaluate.budget import Budget, ExhaustedError
from kubelint_net.evaluate.trees import lost
from kubelint_net.expand.gitops.manifests import Manifest, Route, written
from kubelint_net.expand.gitops.project import GitOpsProject
from kubelint_net.expand.gitops.rollout import DEPLOYING, Rollout
from kubelint_net.model.deployment import Deployment, Reach
from kubelint_net.model.realms import environments, side_folder
from kubelint_net.model.sorting import grouped
from kubelint_net.syntax.text import Text

_MOST_COMPARED = 30


class _Use(NamedTuple):
    """One way in which a file is deployed."""

    file: File
    rollout: Rollout
    route: Route
    namespace: str

    @property
    def reach(self) -> Reach:
        rollout = self.rollout
        if rollout.reach or self.route.is_synced:
            return rollout.reach or Reach.SYNCED
        is_untraced = rollout.project.synced and not rollout.origin.entry
        return Reach.UNTRACED if is_untraced else Reach.BY_HAND

    @property
    def weight(self) -> tuple[bool, ...]:
        """Of the ways to one cluster, the one from its entry point tells most."""
        is_synced, rollout = self.reach is Reach.SYNCED, self.rollout
        is_direct = is_synced and not rollout.origin.entry
        return (
            self.reach is not Reach.LEFT_OUT,
            is_synced,
            is_direct,
            bool(is_synced and rollout.site),
        )

    @property
    def site(self) -> str:
        """The first file on the way that tells an environment."""
        if self.rollout.site and not self.route.destination:
            return self.rollout.site
        if side_folder(self.rollout.entry):
            return self.rollout.entry
        way = (self.rollout.entry, *self.route.files)
        return next(filter(environments, way), self.rollout.entry * bool(self.rollout.environment))


def hand_over(rollouts: list[Rollout], project: GitOpsProject) -> None:
    uses: dict[_Use, list[Manifest]] = {}
    for rollout in rollouts:
        for each in (m for m in rollout.manifests if not m.is_generated):
            if each.changes or each.file.path in project.wanted:
                uses.setdefault(_Use(each.file, rollout, each.route, each.namespace), []).append(
                    each
                )
    releases = [
        (release, _Use(release.file, rollout, route, release.namespace))
        for rollout in rollouts
        for release, route in rollout.releases
    ]
    _name_environments(rollouts, list(uses), project)
    has_fleet = (
        len({use.route.destination for _, use in releases} | {u.route.destination for u in uses})
        > 1
    )
    expansion = project.expansion
    for original, some in grouped(uses, lambda u: project.originals.get(u.file, u.file)).items():
        made: dict[Hashable, tuple[Text, Origin]] = {}
        for use in _telling(some):
            text, origin = _text(uses[use], project), _origin(use, has_fleet)
            made.setdefault((text.value, origin.deployment), (text, origin))
        for index, (text, origin) in enumerate(made.values()):
            file = copy(original) if index else original
            file.text, file.origin = text, origin
            if index:
                expansion.add(file)
            else:
                expansion.artifacts.append(file)
    for alike in grouped(releases, lambda pair: (pair[0].name, pair[0].words)).values():
        kept = list(_telling([use for _, use in alike]))
        for release, use in (pair for pair in alike if pair[1] in kept):
            file = copy(release.file)
            origin = _origin(use, has_fleet)
            hosts = {found.host for path in release.loaded if (found := project.open(path))}
            file.origin = origin._replace(files=origin.files | hosts)
            expansion.artifacts.append(release.changed(file=file))
    expansion.superseded |= project.patches - project.reached


def _telling(uses: list[_Use]) -> Iterator[_Use]:
    """A file that is synced may also be built by hand, to start the same cluster."""
    for use in uses:
        better = (other for other in uses[:_MOST_COMPARED] if other.weight > use.weight)
        own = environments(use.site or use.file.path)
        is_dead = use.reach is Reach.LEFT_OUT
        if not any(is_dead or own <= environments(b.site or b.file.path) for b in better):
            yield use


def _text(manifests: list[Manifest], project: GitOpsProject) -> Text:
    pieces = [_patched(each, project) if each.changes else each.filled for each in manifests]
    is_same = all(new is old.text for new, old in zip(pieces, manifests, strict=True))
    return manifests[0].file.text if is_same else Text.join(pieces)


def _patched(manifest: Manifest, project: GitOpsProject) -> Text:
    """What deploys others has been followed with its patches, and need not be written anew."""
    if manifest.kind in DEPLOYING:
        return manifest.filled
    try:
        before, after = manifest.before_and_after(manifest.fill)
        project.expansion.overridden += lost(before, after)
        if after:
            return written(after, manifest.text, Budget())
    except ExhaustedError:
        manifest.file.is_rewritten = True
        return manifest.filled
    return manifest.text[:0] if before else manifest.filled


def _origin(use: _Use, has_fleet: bool) -> Origin:
    rollout, route = use.rollout, use.route
    environment = rollout.environment
    if has_fleet and route.is_synced and (route.destination or not environment):
        environment = route.destination or "in-cluster"
    deployment = Deployment(
        use.reach, use.site, environment, use.namespace, route.default_namespace
    )
    origin = use.file.origin if use.file.origin.entry or use.file.origin.owner else rollout.origin
    return origin._replace(files=origin.files.union(route.files), deployment=deployment)


def _name_environments(rollouts: list[Rollout], uses: list[_Use], project: GitOpsProject) -> None:
    """Each of several entry points is one, and so is each overlay of a base that has several."""
    rivals = [[each for each in rollouts if each.site and not each.environment]]
    rivals += grouped(
        (each for each in rollouts if each.manifests or each.releases),
        lambda each: _chart_of(each) or each,
    ).values()
    shared = (
        use
        for use in uses
        if not (use.rollout.site or use.rollout.reach or use.rollout.origin.entry)
        and use.file.path in project.wanted
        and project.components.isdisjoint(use.route.files)
    )

    def identity(use: _Use) -> Hashable:
        """Syncs may put one base into several namespaces of one cluster."""
        namespace = use.namespace or use.route.default_namespace
        return use.file.path, use.route.is_synced, namespace if use.route.is_synced else ""

    rivals += ([use.rollout for use in some] for some in grouped(shared, identity).values())
    for some in rivals:
        for one, other in combinations(list(dict.fromkeys(some))[:_MOST_COMPARED], 2):
            one.environment = one.environment or _distinction(one.entry, other.entry)
            other.environment = other.environment or _distinction(other.entry, one.entry)
        for rollout in list(dict.fromkeys(some))[_MOST_COMPARED:]:
            rollout.environment = rollout.environment or _distinction(rollout.entry, some[0].entry)
    # What tells two entry points from a third may be the same for both.
    for alike in grouped(rivals[0], lambda each: each.environment).values():
        paths = [each.entry.split("/") for each in alike]
        common = set(paths[0]).intersection(*paths)
        for rollout, steps in zip(alike, paths, strict=True):
            own = "-".join(step for step in steps if step not in common)
            rollout.environment = own or rollout.environment


def _chart_of(rollout: Rollout) -> str:
    """For a chart that is tried with one of its values files."""
    routes = (*(m.route for m in rollout.manifests), *(route for _, route in rollout.releases))
    is_tried = "values" in posixpath.basename(rollout.entry)
    charts = (path for route in routes for path in route.files if path.endswith("Chart.yaml"))
    return next(charts, "") if is_tried else ""


def _distinction(path: str, other: str) -> str:
    """What tells one entry from another: `berlin` for `sites/berlin/kustomization.yaml`."""
    if named := environments(path) - environments(other):
        return "-".join(sorted(named))
    steps = [step for step in path.split("/") if step not in other.split("/")]
    return posixpath.splitext(steps[0])[0] if steps else posixpath.dirname(path)
