"""What all rollouts of a project share: its files of interest, and which of them are reached."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from functools import cached_property, partial

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.budget import Budget
from kubelint_net.evaluate.placeholders import substituted
from kubelint_net.expand.expansion import Expansion
from kubelint_net.expand.gitops.links import KUSTOMIZATIONS, Links
from kubelint_net.expand.gitops.manifests import Manifest, Route, manifests_in
from kubelint_net.expand.locating import within_reach
from kubelint_net.model.paths import is_below, joined, shared_depth, upwards
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import side_folder
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.outline import outline
from kubelint_net.syntax.remembering import all_found, remembered
from kubelint_net.syntax.text import Text

_MOST_NEIGHBOURS = 50
_STAND_IN = Pattern(r"\{\{|\{%|<%|#%|(?m:^\s*\$)|__\w+__|\s[@%]\w+[@%]")
_SYNC_SIGNS = ("kustomize.toolkit.fluxcd.io/v", "argoproj.io/v")
_RELEASE_SIGNS = ("HelmRelease", "HelmChart")
_INSTALLING = (*_RELEASE_SIGNS, "helmCharts", "dependencies:", "argoproj.io/v", "OCIRepository")
_SIGNS = frozenset((*_SYNC_SIGNS, *_INSTALLING, "GitRepository", "substituteFrom"))
# By text, since patches often add the sources as a string inside a Kustomization.
_SOURCES = r"substituteFrom:( *\[[^\]]*\]|(?:\s+(?:-|kind:|name:|optional:).*)+)"
_OWN_NAME = r"(?m)^(?:[ -]{1,6}|metadata: *\{(?:[^}\n]*, *)? *)name: *([\w.-]+)"
_HOLDER = r"(?m)^kind: (?:ConfigMap|Secret)|Generator:"
_REPOSITORY = r"""repoURL: *["']?([^\s"']+?)(?:\.git)?["']?\s"""


class GitOpsProject:
    def __init__(self, files: list[File], expansion: Expansion) -> None:
        self.expansion = expansion
        self.names_release = expansion.hints.names_release
        self.supplied = partial(substituted, variables=expansion.variables)
        self.files = {file.path: file for file in expansion.files if not file.origin.deployment}
        self._by_words: dict[tuple[str, ...], list[File]] = {}
        self.builds = [
            f for f in self.files.values() if f.path.rpartition("/")[2] in KUSTOMIZATIONS
        ]
        built = set(self.builds)
        signs = {file: _signs(file.text) for file in files}
        self.syncs = [f for f in files if not (signs[f].isdisjoint(_SYNC_SIGNS) or f in built)]
        from_git = [f for f in files if signs[f] >= {"HelmRelease", "GitRepository"}]
        self.links = Links(expansion.workspace, self.builds, [*self.syncs, *from_git])
        filling = (file for file in files if "substituteFrom" in signs[file])
        self.source_names = {name for file in filling for name in _source_names(file.text)}
        self.wanted = {path for path, file in self.files.items() if self._is_wanted(file)}
        self.leading = self.links.above(self._of_interest())
        # Paths: that a rollout has built, that a sync may lead to, that are put to another use.
        self.reached: set[str] = set()
        self.synced: set[str] = set()
        self.applied: set[str] = set()
        self.patches: set[str] = set()
        self.components: set[str] = set()
        # The template of each rendered file.
        self.originals: dict[File, File] = {}
        # False once something may deploy files that cannot be told.
        self.is_followed = True
        self._holders: dict[tuple[str, str], list[Manifest]] = {}

    def _is_wanted(self, file: File) -> bool:
        is_release = not _signs(file.text).isdisjoint(_INSTALLING)
        return self.expansion.is_wanted(file) or (is_release and self.names_release(file.text))

    def _of_interest(self) -> set[str]:
        paths = set(self.wanted)
        paths.update(file.path for file in self.syncs if file.mentions("ApplicationSet"))
        paths.update(file.path for file in self.syncs if file.mentions("valueFiles"))
        paths.update(file.path for file in self._variable_sources())
        inner = (*paths, *(file.path for file in self.syncs))
        charts = {path.rpartition("templates/")[0] for path in inner if "templates/" in path}
        charts |= {f"{posixpath.dirname(p)}/".lstrip("/") for p in paths if "values" in p}
        return paths | {p for chart in charts if (p := f"{chart}Chart.yaml") in self.files}

    def _variable_sources(self) -> list[File]:
        names = self.source_names
        likely = self._mentioning("ConfigMap", "Secret", "Generator") if names else ()
        named = (f for f in likely if f.mentions(*names) and names & _own_names(f.text))
        return [file for file in named if re.search(_HOLDER, file.outline)]

    def _mentioning(self, *words: str) -> list[File]:
        if words not in self._by_words:
            self._by_words[words] = [f for f in self.files.values() if f.mentions(*words)]
        return self._by_words[words]

    def open(self, path: str) -> File | None:
        return self.expansion.workspace.open(path)

    def note_damage(self, text: Text) -> bool:
        """Whether it cannot be parsed. That is reported, unless it may be a template."""
        try:
            parse_data(text)
        except MalformedError as error:
            file = self.open(error.problem.at.path)
            is_open = text.has_hole or _STAND_IN.search(text.value)
            if file and not (is_open or file.is_template or side_folder(file.path)):
                self.expansion.damaged.setdefault(file.path, (file, error))
            return True
        return False

    def is_of_interest(self, path: str) -> bool:
        return path in self.wanted or self.files.get(path) in self.syncs

    def supporting(self, path: str) -> File | None:
        """One that says nothing by itself, but may belong with a neighbour that does."""
        file = self.files.get(path)
        kinds = (*_RELEASE_SIGNS, "kind: ConfigMap", "kind: Secret", "kind: OCIRepository")
        return file if file and file.spells(*kinds) and file not in self.syncs else None

    def has_release_marker(self, path: str) -> bool:
        """Whether a file in its folder or below may tell of a release that is of interest."""
        paths = self.expansion.workspace.below(posixpath.dirname(path))[:_MOST_NEIGHBOURS]
        texts: list[Text] = [self.files[each].text for each in paths if each in self.files]
        return path.endswith(KUSTOMIZATIONS) and any(map(self.names_release, texts))

    def is_main_source(self, source: str) -> bool:
        return source in self._main_sources

    @cached_property
    def _main_sources(self) -> list[str]:
        urls = Counter(url for file in self.syncs for url in all_found(file.text, _REPOSITORY))
        return [url for url, count in urls.most_common(1) if count > 1]

    def nearest(self, kind: str, name: str, asker: File) -> list[Manifest]:
        """Objects that no rollout of the asker deploys, such as those that are applied by hand."""
        if (kind, name) not in self._holders:
            files = (f for f in self._mentioning(kind) if name in f.text.value)
            named = (f for f in files if name in _own_names(f.text))
            found = (m for file in named for m in manifests_in(file, Route(), Budget()))
            self._holders[kind, name] = [m for m in found if m.kind == kind and m.name == name]
        near = [m for m in self._holders[kind, name] if within_reach(asker.path, m.file.path)]
        rank = {m: (shared_depth(asker.path, m.file.path), not m.file.is_template) for m in near}
        return [each for each in near if rank[each] == max(rank.values())]

    def kustomizations_above(self, path: str) -> list[File]:
        """From the nearest."""
        found = map(self.links.kustomization, upwards(posixpath.dirname(path)))
        return [file for file in found if file and file.path != path]

    def is_left_out(self, path: str) -> bool:
        """It is commented out, or a kustomization that is synced stands above it and lacks it."""
        if path in self.synced or path in self.applied:
            return False
        above = self.kustomizations_above(path)
        for file in above:
            for entry in all_found(file.text, r"""(?m)^ *#[ #]*- +["']?([\w./-]+)"""):
                named = joined(file.folder, entry)
                if named != file.folder and (named == path or is_below(path, named)):
                    return True
        return self.is_followed and any(file.folder and file.path in self.synced for file in above)


@remembered
def _signs(text: Text) -> frozenset[str]:
    return frozenset(filter(text.value.__contains__, _SIGNS))


@remembered
def _source_names(text: Text) -> list[str]:
    return re.findall(r"\bname: *([\w.-]+)", " ".join(re.findall(_SOURCES, outline(text))))


@remembered
def _own_names(text: Text) -> frozenset[str]:
    return frozenset(re.findall(_OWN_NAME, outline(text)))
