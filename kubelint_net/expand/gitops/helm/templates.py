"""Render those templates of a chart that are of interest."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.gotemplate.calls import Function, Needs, Site
from kubelint_net.evaluate.gotemplate.data import OpenMapping
from kubelint_net.evaluate.gotemplate.doubt import as_document
from kubelint_net.evaluate.gotemplate.nodes import TemplateError
from kubelint_net.evaluate.gotemplate.rendering import Renderer
from kubelint_net.evaluate.values import Value, from_tree
from kubelint_net.expand.gitops.links import MANIFEST_SUFFIXES
from kubelint_net.expand.gitops.manifests import parsed
from kubelint_net.model.paths import joined
from kubelint_net.syntax.documents import split_documents
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.helm.charts import Install
    from kubelint_net.expand.gitops.rollout import Rollout


def reading_files(folder: str, rollout: Rollout) -> Function:
    def read(site: Site, path: Text) -> Text:
        file = rollout.project.open(joined(folder, path.value))
        return file.as_saved if file else gap(site.at, "the file is not in the project")

    return Function(read, Needs.ALL)


def rendered(
    wanted: Install, values: Node, description: Node, folder: str, rollout: Rollout
) -> Iterator[tuple[File, Text]]:
    """A result that is no YAML may be our fault, so then the template is read as it is."""
    project, place = rollout.project, wanted.chart
    paths = project.expansion.workspace.below(joined(folder, "templates"))
    chosen = [p for p in paths if p.endswith(MANIFEST_SUFFIXES) and project.is_of_interest(p)]
    if not chosen:
        return
    renderer = Renderer(rollout.budget, {"Files.Get": reading_files(folder, rollout)})
    for helper in filter(None, (project.open(p) for p in paths if "/_" in p)):
        with suppress(TemplateError):
            renderer.load(helper.as_saved)
    release: dict[str, Value] = {"Name": place.standing_for(wanted.name)}
    release |= {"Namespace": place.standing_for(wanted.namespace)} if wanted.namespace else {}
    data: dict[str, Value] = {
        "Values": from_tree(values) or {},
        "Release": OpenMapping(release, Service=place.standing_for("Helm")),
        "Chart": {k.value[:1].upper() + k.value[1:]: from_tree(v) for k, v in description.items()},
        "Capabilities": OpenMapping(),
        "Template": OpenMapping(),
    }
    for template in filter(None, map(project.open, chosen)):
        output = renderer.render(template.as_saved, data)
        document = as_document(output)
        text = output if document.is_open else document.text
        if text.has_hole or all(parsed(each) is not None for each in split_documents(text)):
            yield template, text
