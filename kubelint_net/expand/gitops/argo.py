"""Argo CD's Applications: the folders and charts that they deploy."""

from __future__ import annotations

import posixpath
import re
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from kubelint_net.expand.gitops.application_sets import applications
from kubelint_net.expand.gitops.helm.charts import Install, install
from kubelint_net.expand.gitops.helm.values import Layers
from kubelint_net.expand.gitops.kustomize import build, customized
from kubelint_net.expand.gitops.links import MANIFEST_SUFFIXES
from kubelint_net.expand.gitops.manifests import Manifest, Route, unfilled
from kubelint_net.model.paths import joined
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.tree import Node

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.rollout import Rollout

GROUP = "argoproj.io/"
_OWN_CLUSTER = Pattern(r"in-cluster|https://kubernetes\.default\b.*")


def follow(manifest: Manifest, rollout: Rollout) -> list[Manifest]:
    root = manifest.tree()
    if not root["apiVersion"].string.startswith(GROUP):
        return []
    is_set = manifest.kind == "ApplicationSet"
    found = applications(root["spec"], rollout) if is_set else [root]
    return [each for application in found for each in _deployed(application, manifest, rollout)]


def _deployed(application: Node, manifest: Manifest, rollout: Rollout) -> list[Manifest]:
    spec, name = application["spec"], application.get("metadata.name").string
    cluster = spec.get("destination.name").string or spec.get("destination.server").string
    if not rollout.is_new(manifest, (name, cluster, spec.get("source.path").string)):
        return []
    manifests = []
    for source in list(spec["sources"]) or [spec["source"]]:
        route = manifest.route.through(manifest.file)._replace(
            fill=unfilled,
            is_synced=True,
            source=source["repoURL"].string.removesuffix(".git"),
            destination="" if _OWN_CLUSTER.fullmatch(cluster) or is_marked(cluster) else cluster,
            default_namespace=spec.get("destination.namespace").string,
        )
        manifests += _from_source(source, name, manifest, route, rollout)
    return manifests


def _from_source(
    source: Node, name: str, manifest: Manifest, route: Route, rollout: Rollout
) -> list[Manifest]:
    project, path, helm = rollout.project, source["path"].string, source["helm"]
    folder = rollout.folder(path, route.source, manifest) if path else None
    is_chart = folder is not None and project.open(joined(folder, "Chart.yaml"))
    is_registry = route.source.startswith("oci://")
    place = source["repoURL"] if is_registry else source["path"]
    if chart := source["chart"].text or (place.text if is_chart or helm or is_registry else None):
        layers = _values(helm, folder, manifest, rollout)
        release, namespace = helm["releaseName"].string or name, route.default_namespace
        wanted = Install(chart, release, namespace, layers, manifest.file, route, folder)
        return install(wanted, rollout)
    if folder is None:
        return []
    if project.links.kustomization(folder):
        found = customized(
            build(folder, route, rollout), source["kustomize"], folder, route, rollout
        )
    else:
        paths = project.expansion.workspace.below(folder)
        chosen = (p for p in paths if _is_taken(posixpath.relpath(p, folder or "."), source))
        found = [each for path in chosen for each in build(path, route, rollout)]
    # A plugin may do anything to the files, so those that are not found may be deployed too.
    project.is_followed &= not source["plugin"]
    return found


def _is_taken(path: str, source: Node) -> bool:
    def is_in(key: str) -> bool:
        patterns = source["directory"][key].string.strip("{}").split(",")
        return any(fnmatchcase(path, pattern.strip()) for pattern in patterns)

    is_near = "/" not in path or bool(source.get("directory.recurse").boolean)
    is_included = not source.get("directory.include") or is_in("include")
    return path.endswith(MANIFEST_SUFFIXES) and is_near and is_included and not is_in("exclude")


def _values(helm: Node, folder: str | None, manifest: Manifest, rollout: Rollout) -> Layers:
    layers, is_optional = Layers(rollout), bool(helm["ignoreMissingValueFiles"].boolean)
    for entry in helm["valueFiles"].texts():
        path = re.sub(r"^\$[\w-]+", "", entry.value)
        if path.startswith("/"):
            parent, name = posixpath.split(path)
            found = rollout.project.links.folder(parent, manifest.file)
            layers.load(name, found, is_optional=is_optional and not is_marked(path))
        else:
            layers.load(path, folder, is_optional=is_optional and not is_marked(path))
    if helm["valuesObject"]:
        layers.add(helm["valuesObject"])
    else:
        layers.parse(helm["values"].text)
    for parameter in helm["parameters"]:
        layers.set(parameter["name"].text, parameter["value"].text)
    return layers
