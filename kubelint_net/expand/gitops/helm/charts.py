"""Install a chart. One that is in the project is rendered, and any other is a release."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.release import Release
from kubelint_net.evaluate.trees import absent, lost, merged
from kubelint_net.expand.gitops.helm.values import Layers
from kubelint_net.expand.gitops.manifests import Manifest, Route, manifests_in, parsed, unfilled
from kubelint_net.model.paths import joined
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.rollout import Rollout

_PUBLISHED = Pattern(r"(?m)^home:")


class Install(NamedTuple):
    """`folder` is where the chart would be, if it is in the project."""

    chart: Text
    name: str
    namespace: str
    layers: Layers
    file: File
    route: Route
    folder: str | None = None


def is_copied(description: File) -> bool:
    """Whether a Chart.yaml is that of somebody else's chart, whose values.yaml holds defaults."""
    return bool(_PUBLISHED.search(description.text.value))


def install(wanted: Install, rollout: Rollout) -> list[Manifest]:
    project = rollout.project
    local = None if wanted.folder is None else project.open(joined(wanted.folder, "Chart.yaml"))
    if local:
        project.reached.add(local.path)
    is_wanted = any(map(project.names_release, (wanted.chart, *wanted.layers.texts)))
    if not (is_wanted or (local and local.path in project.leading)):
        return []
    values = wanted.layers.over(absent(wanted.chart))
    return list(_installed(wanted, values, local, rollout))


def _installed(
    wanted: Install, values: Node, local: File | None, rollout: Rollout
) -> Iterator[Manifest]:
    project, layers = rollout.project, wanted.layers
    description = parsed(local.text) if local else None
    if local and not description:
        project.note_damage(local.text)
    if not (local and description):
        _release(wanted, wanted.chart.value, values, rollout)
        return
    project.reached.add(local.path)
    own = Layers(rollout)
    own.load("values.yaml", local.folder, is_optional=True)
    defaults = own.over(absent(wanted.chart))
    values = merged(defaults, values, rollout.budget) if values else defaults
    project.expansion.overridden += lost(defaults, values)
    layers.files |= own.files
    layers.complete &= own.complete
    listed = project.open(joined(local.folder, "requirements.yaml"))
    dependencies = ((parsed(listed.text) if listed else None) or description)["dependencies"]
    name = description["name"].string
    release = None
    if is_copied(local) and name not in (each["name"].string for each in dependencies):
        release = _release(wanted, name, values, rollout)
        if project.names_release(description["name"].span):
            return
    with rollout.budget.nested():
        for dependency in dependencies:
            yield from _dependency(dependency, wanted, values, local, rollout)
    if layers.complete:  # else any value of a template may be another
        from kubelint_net.expand.gitops.helm.templates import rendered

        route = wanted.route.through(local)._replace(fill=unfilled)
        route = route._replace(files=(*route.files, *sorted(layers.files)))
        route = route._replace(default_namespace=wanted.namespace)
        for template, text in rendered(wanted, values, description, local.folder, rollout):
            project.reached.add(template.path)
            project.originals[file := copy(template)] = template
            file.text = text
            for manifest in manifests_in(file, route, rollout.budget):
                if release and manifest.kind == "Service":
                    release.has_rendered_services = True
                yield manifest


def _dependency(
    dependency: Node, parent: Install, values: Node, local: File, rollout: Rollout
) -> Iterator[Manifest]:
    name, project = dependency["name"].text, rollout.project
    switches = (values.get(path.strip()) for path in dependency["condition"].string.split(","))
    if not name or next(filter(None, switches), values).boolean is False:
        return
    own = values[dependency["alias"].string or name.value]
    repository = dependency["repository"].string
    is_beside = repository.startswith("file://")
    folder = joined(local.folder, repository[7:] if is_beside else f"charts/{name}")
    inner = project.open(joined(folder, "Chart.yaml"))
    wanted = parent._replace(chart=name, route=parent.route.through(parent.file), file=local)
    if inner is not local:
        own = own if isinstance(own, Mapping) or own.text else absent(name)
        yield from _installed(wanted, own, inner, rollout)


def _release(wanted: Install, chart: str, values: Node, rollout: Rollout) -> Release:
    last = posixpath.basename(chart.rstrip("/"))
    name = re.sub(r"(?:-v?\d[\w.+-]*)?\.tgz$|[:@].*", "", last)
    layers = wanted.layers
    release = Release(
        chart=name,
        name=wanted.name or name,
        namespace=wanted.namespace,
        values=values,
        complete=layers.complete,
        anchor=wanted.chart,
        file=wanted.file,
        loaded=frozenset(layers.files),
    )
    rollout.project.applied |= layers.files
    rollout.releases.append((release, wanted.route))
    return release


def install_by_itself(description: File, rollout: Rollout, values: File | None) -> list[Manifest]:
    """A chart that nothing is known to install, with its own values and one file of others."""
    layers = Layers(rollout)
    if values:
        layers.take(values)
    name = posixpath.basename(description.folder)
    route = Route().through(values or description)
    chart = description.text[:0].standing_for(name)
    return install(
        Install(chart, name, "", layers, description, route, description.folder), rollout
    )
