"""The sets of values that a root module is applied with."""

from __future__ import annotations

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.origin import Origin
from kubelint_net.evaluate.values import Value, from_tree, is_gap
from kubelint_net.expand.disks import ROOT
from kubelint_net.expand.terraform.layout import Invocation, ModuleLayout
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.documents import parse_data
from kubelint_net.syntax.hcl import Expression, parse_expression, parse_hcl
from kubelint_net.syntax.limits import LimitError
from kubelint_net.syntax.text import Text

_AUTOMATIC = Pattern(r"(?:terraform|.*\.auto)\.tfvars(?:\.json)?")
_EXAMPLE = Pattern(r"(?:\b|_)(?:example|sample|dist|template)s?(?:\b|_)")
_LIVE = (".tfvars", ".tfvars.json")


class Layer(NamedTuple):
    """The values of one file. One that cannot be read has `doubt`, and may set what that names."""

    values: dict[str, Expression | Value]
    doubt: Text | None = None
    is_example: bool = False


class Environment(NamedTuple):
    """A later layer wins. `entry` stands for the root module in it."""

    entry: File
    layers: list[Layer]
    started_in: str


def environments_of(root: str, layout: ModuleLayout) -> Iterator[Environment]:
    automatic, named = _files(root, layout)
    generated = _generated(layout)
    base = [_layer(file.text) for file in automatic]
    for path, text in generated.items():
        folder, name = posixpath.split(path)
        if folder == f"{ROOT}/{root}".rstrip("/") and _AUTOMATIC.fullmatch(name):
            base.append(_layer(text))
    layers = {file: _layer(file.text)._replace(is_example=_is_example(file)) for file in named}
    runs: dict[object, tuple[str, list[Layer]]] = {}
    invocations = layout.expansion.invocations.get(root, [])
    giving = [each for each in invocations if each.environment or each.variables or each.files]
    for noted in [each for each in giving if each.applies] or giving:
        # Another script may have written its file since.
        given = [(path, text or generated.get(path)) for path, text in noted.files]
        invocation = noted._replace(files=given)
        if all(text for _, text in invocation.files):
            name = _name(invocation.files[-1][0]) if invocation.files else ""
            runs.setdefault(_content(invocation), (name, _invoked(invocation, base)))
            used = {text.origin[0].path for _, text in invocation.files if text}
            used |= {file.path for file in layers if invocation.files and _is_example(file)}
            layers = {file: layer for file, layer in layers.items() if file.path not in used}
    # A file that sets nothing that another does, as one of secrets, goes with each of the others.
    counts = Counter(name for layer in layers.values() for name in layer.values)
    chosen = [file for file, layer in layers.items() if any(counts[n] > 1 for n in layer.values)]
    common = [layer for file, layer in layers.items() if file not in chosen]
    for file in chosen:
        runs[file] = _name(file.path), [*base, *common, layers[file]]
    if common and not chosen:
        runs[root] = _name([*layers][-1].path), [*base, *common]
    files = layout.modules[root]
    main = next((file for file in files if file.name.startswith("main.")), files[0])
    names = Counter(name for name, _ in runs.values())
    for number, (name, own) in enumerate(runs.values() or [("", base)], 1):
        entry = copy(main)
        label = name if name and names[name] == 1 else f"{name or 'run'} {number}"
        entry.origin = Origin(environment=label if len(runs) > 1 else "")
        yield Environment(entry, own, invocations[0].started_in if invocations else root)


def _files(root: str, layout: ModuleLayout) -> tuple[list[File], list[File]]:
    """Those that are always loaded, in their order, and those that a run may name."""
    declared = "".join(file.text.value for file in layout.modules[root])
    names = set(re.findall(r'\bvariable\s+"?([\w-]+)', declared))
    strays = layout.variable_files.get(None, [])
    files = [
        *layout.variable_files.get(root, []),
        *(file for file in strays if set() < _layer(file.text).values.keys() <= names),
    ]
    examples = list(filter(_is_example, files))
    live = [file for file in files if file not in examples and file.path.endswith(_LIVE)]
    automatic = [f for f in live if f.folder == root and _AUTOMATIC.fullmatch(f.name)]
    automatic.sort(key=lambda file: (not file.name.startswith("terraform.tfvars"), file.name))
    return automatic, [file for file in live or examples if file not in automatic]


def _is_example(file: File) -> bool:
    return bool(_EXAMPLE.search(posixpath.basename(file.path)))


def _generated(layout: ModuleLayout) -> dict[str, Text]:
    """What scripts leave in the project's folders, by path."""
    versions = (each for by_name in layout.expansion.generated.values() for each in by_name.items())
    return {path: text for (path, _), (text, _) in versions}


def _name(path: str) -> str:
    folder, name = posixpath.split(path.removeprefix(f"{ROOT}/"))
    stem = name.partition(".tfvars")[0]
    is_plain = stem in ("terraform", "vars", "variables", "main")
    return posixpath.basename(folder) if is_plain and folder else stem


def _content(invocation: Invocation) -> object:
    given = (*invocation.environment.items(), *invocation.variables.items())
    known = ((name, text.value) for name, text in given if not is_gap(text))
    return *known, *(str(text) for _, text in invocation.files)


def _invoked(invocation: Invocation, base: list[Layer]) -> list[Layer]:
    def given(texts: dict[str, Text]) -> Layer:
        return Layer(
            {
                name: (text.value[:1] in ("[", "{") and parse_expression(text)) or text
                for name, text in texts.items()
            }
        )

    files = (_layer(text) for _, text in invocation.files if text)
    return [given(invocation.environment), *base, *files, given(invocation.variables)]


def _layer(text: Text) -> Layer:
    with suppress(MalformedError, LimitError):
        if text.value.lstrip().startswith("{"):
            values = from_tree(parse_data(text, as_json=True, templated=False))
            return Layer({**values} if isinstance(values, dict) else {})
        if block := parse_hcl(text):
            return Layer({**block.attributes})
    return Layer({}, text)
