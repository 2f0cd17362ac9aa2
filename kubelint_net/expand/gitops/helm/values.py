"""Where a release's values come from: text in place, a file, or `--set`."""

from __future__ import annotations

import re
from fnmatch import filter as matching
from typing import TYPE_CHECKING

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.placeholders import substituted
from kubelint_net.evaluate.trees import lost, merged, sequence, with_value
from kubelint_net.expand.gitops.manifests import parsed
from kubelint_net.model.paths import joined
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Mapping, Node, Scalar

if TYPE_CHECKING:
    from kubelint_net.expand.gitops.rollout import Rollout

_STEP = r"(?:\\.|[^.\[\]\\])+"


class Layers:
    """From the weakest, and parsed only once the release proves to be of interest.

    They are not `complete` if one is outside the project.
    """

    def __init__(self, rollout: Rollout) -> None:
        self._rollout = rollout
        self._layers: list[Node | Text | tuple[Text, Text]] = []
        self.complete = True
        self.files: set[str] = set()

    def add(self, values: Node) -> None:
        if isinstance(values, Mapping):
            self._layers.append(values)
        elif values.text:
            self.complete = False

    def parse(self, text: Text | None) -> None:
        if text:
            self._layers.append(text)
            self.files.add(text.origin[0].path)

    def take(self, file: File | None) -> None:
        self.complete &= file is not None and not file.is_rewritten
        if file and not file.is_rewritten:
            self.parse(file.text)
            self.files.add(file.path)

    def load(self, path: str, folder: str | None, *, is_optional: bool = False) -> None:
        """A folder of None is outside the project."""
        project, whole = self._rollout.project, joined(folder or "", path)
        paths = matching(project.expansion.workspace.paths, whole) if "*" in path else [whole]
        for file in map(project.open, paths) if folder is not None else [None]:
            if file or not is_optional:
                self.take(file)

    def set(self, name: Text | None, value: Text | None) -> None:
        if name and value is not None:
            self._layers.append((name, value))

    @property
    def texts(self) -> list[Text]:
        """Where they are written, for a search."""
        pieces = (each if isinstance(each, tuple) else [each] for each in self._layers)
        return [p.document.text if isinstance(p, Node) else p for each in pieces for p in each]

    def over(self, values: Node) -> Node:
        expansion, roots = self._rollout.project.expansion, [values]
        for layer in self._layers:
            if isinstance(layer, tuple):
                values = _with_setting(values, *layer)
                continue
            root = (
                parsed(substituted(layer, expansion.variables))
                if isinstance(layer, Text)
                else layer
            )
            if root is None and isinstance(layer, Text):
                self._rollout.project.note_damage(layer)
            self.complete &= root is not None and (isinstance(root, Mapping) or not root.text)
            if isinstance(root, Mapping):
                values = merged(values, root, self._rollout.budget)
                roots.append(root)
        for root in roots if self._layers[1:] else ():
            expansion.overridden += lost(root, values)
        return values


def _with_setting(values: Node, name: Text, value: Text) -> Node:
    """As `--set a.b[0]=value` does."""
    steps = [each.standing_for(each.value.replace("\\", "")) for each in name.find_all(_STEP)]
    node: Node = Scalar.of(value)
    if re.fullmatch(r"\{[^{]*\}", value.value):
        node = sequence(node, (Scalar.of(item.strip()) for item in value[1:-1].split(",")))
    return with_value(values, steps, node) if steps else values
