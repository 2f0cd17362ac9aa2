"""`helm install`, and the folders that `kubectl apply` is given."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kubelint_net.artifacts.command import Command
from kubelint_net.expand.disks import ROOT
from kubelint_net.expand.gitops.helm.charts import Install, install
from kubelint_net.expand.gitops.helm.values import Layers
from kubelint_net.expand.gitops.kustomize import build
from kubelint_net.expand.gitops.links import MANIFEST_SUFFIXES
from kubelint_net.expand.gitops.manifests import Manifest, Route
from kubelint_net.expand.locating import locate
from kubelint_net.model.paths import joined
from kubelint_net.syntax.flags import Dialect, Flags, parse_flags
from kubelint_net.syntax.text import HOLE, Text

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.project import GitOpsProject
    from kubelint_net.expand.gitops.rollout import Rollout

_SWITCHES = (
    "install i wait wait-for-jobs create-namespace atomic debug force devel generate-name g "
    "reuse-values reset-values reset-then-reuse-values cleanup-on-fail dependency-update "
    "skip-crds include-crds no-hooks dry-run server-side force-conflicts recursive R enable-helm"
)
_FLAGS = Dialect(
    "helm",
    one_dash=True,
    switches=frozenset(_SWITCHES.split()),
    aliases=(
        *((name, "f") for name in ("values", "filename", "k", "kustomize")),
        *((name, "set") for name in ("set-string", "set-literal", "helm-set")),
        ("namespace", "n"),
        ("R", "recursive"),
    ),
)
# With these, values may be set that are not read. An upgrade may keep earlier ones.
_HIDING = ("set-json", "set-file", "reuse-values", "reset-then-reuse-values")


def follow(command: Command, words: list[Text], rollout: Rollout) -> list[Manifest]:
    """`words` start with the program: helm or kubectl."""
    flags = parse_flags(words[1:], _FLAGS, words[0], positional=True)
    verbs = {word.value for word in flags.positional[:1]}
    if words[0].value.endswith("helm"):
        return _installed(command, flags, rollout) if verbs & {"install", "upgrade"} else []
    if not verbs & {"apply", "create"}:
        return []
    is_built = any(word.value.endswith("kustomize") for word in command.piped[:2])
    paths = (*flags.items("f"), *(command.piped[2:] if is_built else ()))
    route = Route(default_namespace=str(flags.get("n") or ""))
    is_deep = flags.is_on("recursive")
    return [each for p in paths for each in _applied(p.value, is_deep, command, route, rollout)]


def _applied(
    path: str, is_deep: bool, command: Command, route: Route, rollout: Rollout
) -> Iterator[Manifest]:
    project = rollout.project
    folder = _folder(path, command, project)
    if folder is None:
        files = locate(project.expansion.workspace, command.file, path)
        project.applied.update(file.path for file in files)
    elif project.links.node(folder) in project.reached & project.synced:
        return
    elif project.links.kustomization(folder):
        yield from build(folder, route, rollout)
    else:
        for each in project.expansion.workspace.below(folder):
            if each.endswith(MANIFEST_SUFFIXES) and (is_deep or posixpath.dirname(each) == folder):
                yield from build(each, route, rollout)


def _folder(path: str, command: Command, project: GitOpsProject) -> str | None:
    """From where the command runs, or else from any folder above its script."""
    known = path.rpartition(HOLE)[2].lstrip("/" if HOLE in path else "")
    if not known or known.startswith("-") or known.endswith(MANIFEST_SUFFIXES):
        return None
    whole = joined(str(command.environment.get("PWD", "")), known)
    inside = whole.removeprefix(ROOT).lstrip("/")
    if f"{whole}/".startswith(f"{ROOT}/") and inside in project.links.folders:
        return inside
    return project.links.folder(known, command.file) if known.strip("./") else None


def _installed(command: Command, flags: Flags, rollout: Rollout) -> list[Manifest]:
    project, operands = rollout.project, flags.positional[1:]
    if not operands:
        return []
    chart = next(filter(project.names_release, reversed(operands[1:])), operands[:2][-1])
    name = str(flags.get("name") or operands[0].value * bool(operands[1:]))
    layers, namespace = given_values(flags, command, rollout), str(flags.get("n") or "")
    folder = _folder(chart.value, command, project)
    return install(Install(chart, name, namespace, layers, command.file, Route(), folder), rollout)


def given_values(flags: Flags, command: Command, rollout: Rollout) -> Layers:
    layers = Layers(rollout)
    layers.complete = flags.complete and not any(name in flags for name in _HIDING)
    for path in flags.items("f"):
        if path.value == "-" and command.stdin:
            layers.parse(command.stdin)
        else:
            found = locate(rollout.project.expansion.workspace, command.file, path.value)
            layers.take(found[0] if len(found) == 1 else None)
    for text in flags.all("set"):
        for pair in text.find_all(r"(?:\{[^}]*\}|\\,|[^,])+"):
            layers.set(*pair.partition("="))
    return layers
