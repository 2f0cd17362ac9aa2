"""Flux's Kustomizations: the folder that each applies, and the variables that it fills in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.placeholders import Lookup, filled
from kubelint_net.expand.gitops.kustomize import build, customized
from kubelint_net.expand.gitops.links import Links
from kubelint_net.expand.gitops.manifests import Manifest, unfilled
from kubelint_net.model.paths import is_below
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import closest
from kubelint_net.syntax.documents import decoded
from kubelint_net.syntax.gaps import Withheld
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.rollout import Rollout

GROUP = "kustomize.toolkit.fluxcd.io/"
_SECTIONS = ("stringData", "data")
_PATH = Pattern(r"""(?m)^ +path: *["']?([\w.][\w./-]*)["']?[ \t\r]*(?:#.*)?$""")
_SYNC = Pattern(r"(?m)^( +)sync:.*\n((?:\1 .*\n?)+)")


def entry_folders(file: File, links: Links) -> Iterator[str]:
    """The operator's `sync`, or the Kustomization of `flux bootstrap`, which applies itself."""
    content = file.text.value
    if file.mentions("FluxInstance", "flux-instance", "instance:"):
        paths = (path for sync in _SYNC.finditer(content) for path in _PATH.findall(sync[2]))
        yield from (f for path in paths if (f := links.folder(path, file)) is not None)
    if GROUP in content and "\nkind: GitRepository" in content:
        folders = (links.folder(path, file) for path in _PATH.findall(content))
        is_own = re.search(r"(?m)^  name: flux-system\b", content)
        yield from (
            f for f in folders if f is not None and (f or is_own) and is_below(file.path, f)
        )


def follow(manifest: Manifest, rollout: Rollout) -> list[Manifest]:
    root = manifest.tree()
    spec, outer = root["spec"], manifest.route
    if not root["apiVersion"].string.startswith(GROUP):
        return []
    source = spec.get("sourceRef.name").string
    folder = rollout.folder(spec["path"].string, source, manifest)
    given = spec.get("postBuild.substitute")
    identity = folder, spec["targetNamespace"].string, *(each.string for each in given.walk())
    if folder is None or not rollout.is_new(manifest, identity):
        return []
    sources = spec.get("postBuild.substituteFrom")
    named = [(each["kind"].string, each["name"].string) for each in sources]
    variables = Substitution(given, named, manifest, manifest.namespace_in(root), rollout)
    route = outer.through(manifest.file)._replace(
        fill=variables.fill if spec["postBuild"] else unfilled,
        is_synced=True,
        source=source,
        destination=spec.get("kubeConfig.secretRef.name").string or outer.destination,
        default_namespace="",
    )
    return customized(build(folder, route, rollout), spec, folder, route, rollout)


class Substitution:
    """`given` beats the ConfigMaps and Secrets that are `named`, of which a later one wins."""

    def __init__(
        self,
        given: Node,
        named: Iterable[tuple[str, str]],
        asker: Manifest,
        namespace: str,
        rollout: Rollout,
    ) -> None:
        self._given = given
        self._named = list(named)
        self._asker = asker
        self._namespace = namespace
        self._rollout = rollout
        self._is_filling = False

    def fill(self, text: Text) -> Text:
        if self._is_filling:  # a source that this very Kustomization applies
            return text
        self._is_filling = True
        try:
            return filled(text, self.look_up)
        finally:
            self._is_filling = False

    def look_up(self, name: str) -> Lookup:
        self._rollout.budget.spend()
        if name in self._given:
            return Lookup([self._given[name].text or self._given[name].span[:0]])
        doubt, holders = "", [self._given]
        for kind, source in reversed(self._named):
            roots = self._rollout.objects(kind, source, self._namespace, self._asker)
            if values := [text for root in roots if (text := entry(root, name)) is not None]:
                return Lookup(values)
            holders += (root[section] for root in roots for section in _SECTIONS)
            doubt = doubt or ("" if roots else f"the {kind} `{source}` is not in the project")
        supplied = self._rollout.project.expansion.variables.get(name)
        names = [key.value for holder in holders for key, _ in holder.items()]
        if supplied is None and not doubt and self._may_be_outer(name, names):
            doubt = "only the Kustomization above may set it, and a webhook may pass it on"
        return Lookup([] if supplied is None else [supplied], doubt, names)

    def _may_be_outer(self, name: str, own: list[str]) -> bool:
        """Flux itself inherits nothing, but webhooks and policies add sources to every sync."""
        reference = self._asker.text[:0].standing_for(f"${{{name}}}")
        outer = self._asker.route.fill(reference)
        # A near miss among its own names is likelier than a source that cannot be seen.
        is_unseen = isinstance(outer.gap, Withheld) and not closest(name, own, 0.85)
        return is_unseen or outer.value != reference.value


def entry(root: Node, key: str) -> Text | None:
    """Of a ConfigMap or a Secret."""
    for section in _SECTIONS:
        if key in root[section]:
            text = root[section][key].text or root.span[:0]
            is_encoded = section == "data" and root["kind"].string == "Secret"
            if is_encoded and not text.value.startswith("ENC["):
                return decoded(text) or text.as_hole()
            return text
    return None
