"""A helmfile's releases, in each of its environments."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.gotemplate.doubt import as_document
from kubelint_net.evaluate.gotemplate.rendering import Renderer
from kubelint_net.evaluate.trees import absent, mapping, merged
from kubelint_net.evaluate.values import Value, from_tree
from kubelint_net.expand.gitops.helm.charts import Install, install
from kubelint_net.expand.gitops.helm.templates import reading_files
from kubelint_net.expand.gitops.helm.values import Layers
from kubelint_net.expand.gitops.manifests import Manifest, Route, parsed
from kubelint_net.model.paths import joined
from kubelint_net.syntax.documents import split_documents
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.rollout import Rollout

DEFAULT = "default"


def environments(file: File, rollout: Rollout) -> list[str]:
    """The default one counts only if it is described, or is the only one."""
    state = _State(file, DEFAULT, rollout).root
    return [key.value for key, _ in state["environments"].items()] or [DEFAULT]


def follow(file: File, environment: str, rollout: Rollout) -> list[Manifest]:
    state = _State(file, environment, rollout)
    return [each for release in state.root["releases"] for each in state.installed(release)]


class _State:
    """Each part of the file is rendered with the environment's values of the parts before it."""

    def __init__(self, file: File, environment: str, rollout: Rollout) -> None:
        self._file = file
        self._environment = environment
        self._rollout = rollout
        self._renderer = Renderer(rollout.budget, {"readFile": reading_files(file.folder, rollout)})
        self._values = self.root = absent(file.text[:0])
        self._is_known = True
        self._load(file)

    def _load(self, file: File) -> None:
        for text in split_documents(file.text):
            part = parsed(text, templated=False) if "{{" in text.value else None
            # What speaks of a release is rendered for each, later.
            if not (part and ".Release" in text.value and not file.name.endswith(".gotmpl")):
                part = parsed(self._rendered(text))
            for base in filter(None, map(self._open, part["bases"].texts() if part else ())):
                with self._rollout.budget.nested():
                    self._load(base)
            if isinstance(part, Mapping):
                self.root = merged(self.root, part, self._rollout.budget)
                own = self.root["environments"][self._environment]
                layers = self._layers([*self.root["values"], *own["values"], *own["secrets"]])
                self._values = layers.over(absent(text[:0]))
                self._is_known = layers.complete

    def _open(self, path: Text) -> File | None:
        return self._rollout.project.open(joined(self._file.folder, path.value))

    def _rendered(self, text: Text, release: Node | None = None) -> Text:
        if "{{" not in text.value:
            return text
        values = (from_tree(self._values) or {}) if self._is_known else text[:1].as_hole()
        data: dict[str, Value] = {
            "Values": values,
            "StateValues": values,
            "Environment": {"Name": text[:0].standing_for(self._environment), "Values": values},
            "Release": {k.value.title(): v.text for k, v in release.items()}
            if release
            else text[:1].as_hole(),
        }
        output = self._renderer.render(text, data)
        return output if (document := as_document(output)).is_open else document.text

    def _layers(self, entries: list[Node], release: Node | None = None) -> Layers:
        layers = Layers(self._rollout)
        for entry in entries:
            file = self._open(self._rendered(path, release)) if (path := entry.text) else None
            if not path:
                layers.add(entry)
            elif file and file.path.endswith(".gotmpl"):
                layers.parse(self._rendered(file.text, release))
                layers.files.add(file.path)
            else:
                layers.take(file)
        return layers

    def installed(self, release: Node) -> Iterator[Manifest]:
        inherited = (self.root["templates"][e["template"].string] for e in release["inherit"])
        sources = [*inherited, release]
        release = mapping(release, (entry for each in sources for entry in each.items()))
        is_on = self._values.get(release["condition"].string).boolean
        chart = release["chart"].text
        if not chart or release["installed"].boolean is False or is_on is False:
            return
        keys = ("values", "valuesTemplate", "secrets")
        layers = self._layers([e for key in keys for s in sources for e in s[key]], release)
        for setting in release["set"]:
            layers.set(setting["name"].text, setting["value"].text or setting.span.as_hole())
        name, namespace = release["name"].string, release["namespace"].string
        folder = joined(self._file.folder, chart.value)
        route = Route().through(self._file)
        wanted = Install(chart, name, namespace, layers, self._file, route, folder)
        yield from install(wanted, self._rollout)
