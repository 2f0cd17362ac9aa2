"""What `kustomize build` gives for a folder, as far as that is of any interest."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.trees import absent, mapping, merged, with_value
from kubelint_net.expand.gitops.helm.charts import Install, install
from kubelint_net.expand.gitops.helm.values import Layers
from kubelint_net.expand.gitops.manifests import Fill, Manifest, Route, manifests_in, parsed
from kubelint_net.expand.gitops.patches import changed, patched
from kubelint_net.expand.gitops.replacements import replaced
from kubelint_net.model.paths import joined
from kubelint_net.syntax.documents import split_documents
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node, Scalar

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.rollout import Rollout

_STEPS_OF_A_BUILD = 25
_GENERATORS = {"configMapGenerator": "ConfigMap", "secretGenerator": "Secret"}


def build(path: str, route: Route, rollout: Rollout) -> list[Manifest]:
    """Of a file, a folder with a kustomization, or all manifests below one that has none."""
    project = rollout.project
    node = project.links.node(path)
    project.reached.add(node)
    rollout.budget.spend()
    if node not in project.leading:
        file = project.supporting(path)
        return list(manifests_in(file, route, rollout.budget)) if file else []
    if file := project.links.kustomization(path):
        return _kustomized([], file, route, rollout)
    if file := project.open(path):
        return list(manifests_in(file, route, rollout.budget))
    return [m for each in project.links.contents(path) for m in build(each, route, rollout)]


def _kustomized(
    manifests: list[Manifest], file: File, route: Route, rollout: Rollout
) -> list[Manifest]:
    """A component is given the manifests of the kustomization that names it."""
    if file.path in rollout.building:
        return manifests
    config = parsed(file.text, templated=False) or parsed(file.text)
    if not config:
        rollout.project.is_followed = False
        rollout.project.note_damage(file.text)
        return manifests
    rollout.budget.spend(_STEPS_OF_A_BUILD)
    inner = route.through(file)
    rollout.building.add(file.path)
    with rollout.budget.nested():
        for entry in (*config["resources"], *config["bases"]):
            manifests += build(joined(file.folder, entry.string), inner, rollout) * bool(entry)
        for chart in config["helmCharts"]:
            manifests += _inflated(chart, config, file, inner, rollout)
        for key, kind in _GENERATORS.items():
            for generator in config[key]:
                _generate(manifests, generator, kind, file, inner, rollout)
        manifests = customized(manifests, config, file.folder, inner, rollout)
    rollout.building.remove(file.path)
    return manifests


def customized(
    manifests: list[Manifest], config: Node, folder: str, route: Route, rollout: Rollout
) -> list[Manifest]:
    """With what a kustomization, or the like of it in Flux or Argo CD, does to its resources."""
    project, budget = rollout.project, rollout.budget
    for entry in config["components"]:
        if file := project.links.kustomization(joined(folder, entry.string)):
            project.reached.add(file.path)
            project.components.add(file.path)
            if file.path in project.leading or _may_change(file, manifests):
                manifests = _kustomized(manifests, file, route, rollout)
    for entry in (*config["patchesStrategicMerge"], *config["patches"], *config["patchesJson6902"]):
        file = project.open(joined(folder, entry["path"].string or entry.string))
        text = file.text if file else entry["patch"].text or entry.text
        for piece in split_documents(text) if text and manifests else ():
            if parsed(piece, templated=False) is None:
                project.note_damage(piece)
        is_used = text and patched(manifests, text, entry["target"], budget)
        if file:  # one for a remote resource is all that is known of that, and is read by itself
            (project.patches if is_used else project.applied).add(file.path)
    for entry in config["replacements"]:
        file = project.open(joined(folder, entry["path"].string))
        given = (parsed(file.text) if file else None) or entry
        for replacement in list(given) or [given]:
            replaced(manifests, replacement, budget)
    namespace = config["targetNamespace"].string or config["namespace"].string
    prefix, suffix = config["namePrefix"].string, config["nameSuffix"].string
    if prefix or suffix:
        names = [m.aliases or (m.name,) for m in manifests]
        manifests = [
            replace(m, aliases=(*known, f"{prefix}{known[-1]}{suffix}"))
            for m, known in zip(manifests, names, strict=True)
        ]
    return [replace(m, namespace=namespace) for m in manifests] if namespace else manifests


def _may_change(component: File, manifests: list[Manifest]) -> bool:
    return bool(manifests) and component.mentions("patches", "replacements", "behavior")


def _generate(
    manifests: list[Manifest],
    generator: Node,
    kind: str,
    file: File,
    route: Route,
    rollout: Rollout,
) -> None:
    name, behavior = generator["name"].string, generator["behavior"].string
    section = generator.span.standing_for("data" if kind == "ConfigMap" else "stringData")

    def change(root: Node, fill: Fill) -> Node:
        pairs = _generated_data(generator, file, rollout)
        data: Node = mapping(generator, ((Scalar.of(k), Scalar.of(fill(v))) for k, v in pairs))
        if behavior == "merge":
            data = merged(root[section.value], data, rollout.budget)
        return with_value(root, [section], data)

    head = generator.span.standing_for(f"kind: {kind}\nname: '{name}'\n")
    selector = parsed(head) or absent(head)
    if not (
        behavior in ("merge", "replace") and changed(manifests, selector, change, rollout.budget)
    ):
        made = Manifest(file, head, kind, route, generator["namespace"].string, (name,), (change,))
        manifests.append(replace(made, is_generated=True))


def _generated_data(generator: Node, file: File, rollout: Rollout) -> Iterator[tuple[Text, Text]]:
    def content(path: Text) -> Text | None:
        found = rollout.project.open(joined(file.folder, path.value))
        return found.as_saved if found else None

    lines = generator["literals"].texts()
    for path in (*generator["envs"].texts(), *generator["env"].texts()):
        lines += text.lines() if (text := content(path)) else ()
    for key, value in (line.strip().partition("=") for line in lines):
        if value is not None and not key.value.startswith("#"):
            yield key, value[1:-1] if re.fullmatch(r"""(["']).*\1""", value.value) else value
    for entry in generator["files"].texts():
        key, named = entry.partition("=")
        if (text := content(named or key)) is not None:
            yield key if named else key.standing_for(posixpath.basename(key.value)), text


def _inflated(
    chart: Node, config: Node, file: File, route: Route, rollout: Rollout
) -> list[Manifest]:
    name = chart["name"].text
    if not name:
        return []
    layers = Layers(rollout)
    load = partial(layers.load, folder=file.folder)
    files_win = chart["valuesMerge"].string == "merge"
    layers.add(chart["valuesInline"] if files_win else absent(name))
    if chart["valuesFile"] and chart["valuesMerge"].string != "replace":
        load(chart["valuesFile"].string)
    layers.add(absent(name) if files_win else chart["valuesInline"])
    for path in chart["additionalValuesFiles"]:
        load(path.string)
    home = joined(file.folder, config.get("helmGlobals.chartHome").string or "charts")
    namespace = chart["namespace"].string or config["namespace"].string
    folder = joined(home, name.value)
    wanted = Install(name, chart["releaseName"].string, namespace, layers, file, route, folder)
    return install(wanted, rollout)
