"""Releases as Flux, Argo CD and k3s describe them, and as `helm install` does."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator

from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.documents import group_of, objects, parse_data, substituted
from kubelint_net.readers.helm.charts import chart_named, read_release
from kubelint_net.readers.helm.values import Values, dotted
from kubelint_net.readers.locating import locate
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.flags import Dialect, parse_flags
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node
from kubelint_net.workspace.file import File

# None stands for values that are outside the project.
Layers = list[Node | None]
_COMMAND = Dialect(
    "helm",
    one_dash=True,
    switches=frozenset(("install", "wait", "create-namespace", "i", "atomic")),
    aliases=(("f", "values"), ("set-string", "set"), ("helm-set", "set")),
)


def read(file: File, reading: Reading) -> None:
    for release in objects(
        file, reading, "HelmRelease", "Application", "HelmChart", "HelmChartConfig"
    ):
        spec, group = release["spec"], group_of(release)
        if group == "argoproj.io":
            for source in list(spec["sources"]) or [spec["source"]]:
                if chart_named(source["chart"].string):
                    out = reading.part(file)
                    _finish(source["chart"], _argo(source["helm"], file, out, reading), out)
            continue
        names = (
            spec.get("chart.spec.chart"),
            spec.get("chartRef.name"),
            spec["chart"],
            release.get("metadata.name"),
        )
        name = next(filter(lambda node: node.string, names), release)
        if chart_named(name.string) and group in ("helm.toolkit.fluxcd.io", "helm.cattle.io"):
            out = reading.part(file)
            layers = _flux(spec, file, out, reading) if "flux" in group else _cattle(spec)
            # An object that names no chart only patches another.
            is_patch = "flux" in group and name is names[-1]
            _finish(name, [None, *layers] if is_patch else layers, out)


def _finish(name: Node, layers: Layers, out: Collector) -> None:
    known = [layer for layer in layers if layer is not None]
    read_release(Values(chart_named(name.string), known, name.span, len(known) == len(layers)), out)


def _parsed(text: Text | None) -> Layers:
    try:
        return [parse_data(text)] if text else []
    except MalformedError:
        return [None]


def _from_file(name: str, origin: File, out: Collector, reading: Reading) -> Layers:
    found = locate(reading.workspace, origin, name)
    if len(found) != 1:
        return [None]
    reading.claim(found[0], out)
    return _parsed(substituted(found[0].text, found[0], reading))


def _flux(spec: Node, file: File, out: Collector, reading: Reading) -> Layers:
    """A ConfigMap is followed if Kustomize makes it from a values file beside the release."""
    generator = reading.workspace.text_of(posixpath.join(file.folder, "kustomization.yaml"))
    layers: Layers = []
    for source in spec["valuesFrom"]:
        name = re.escape(source["name"].string)
        made = rf"name: *{name}\s+(?:.*\s+){{0,2}}?files:\s+- *(?:\S+=)?(\S+)"
        match = re.search(made, generator)
        layers += (
            _from_file(match[1], file, out, reading)
            if match and not source["targetPath"]
            else [None]
        )
    return [*layers, spec["values"]]


def _argo(helm: Node, file: File, out: Collector, reading: Reading) -> Layers:
    layers: Layers = []
    for name in helm["valueFiles"].texts():
        layers += _from_file(re.sub(r"^\$\w+", "", name.value), file, out, reading)
    layers += [helm["valuesObject"]] if helm["valuesObject"] else _parsed(helm["values"].text)
    return [*layers, *_set((each["name"].text, each["value"].text) for each in helm["parameters"])]


def _cattle(spec: Node) -> Layers:
    hidden: Layers = [None] if spec["valuesSecrets"] else []
    pairs = ((key.span.standing_for(key.value), value.text) for key, value in spec["set"].items())
    return [*hidden, *_parsed(spec["valuesContent"].text), spec["values"], *_set(pairs)]


def _set(pairs: Iterator[tuple[Text | None, Text | None]]) -> Layers:
    return [dotted(name, value) for name, value in pairs if name and value]


def read_command(words: list[Text], file: File, reading: Reading) -> bool:
    """`helm install` or `cilium install`. False if it is no chart that we read."""
    flags = parse_flags(words[1:], _COMMAND, words[0], positional=True)
    is_cli = words[0].value.endswith("cilium")
    name = (
        words[0]
        if is_cli
        else next((w for w in flags.positional[::-1] if chart_named(w.value)), None)
    )
    if name is None:
        return False
    out = reading.part(file)
    layers = [
        layer
        for path in flags.all("values")
        for layer in _from_file(path.value, file, out, reading)
    ]
    pairs = (item for text in flags.all("set") for item in text.find_all(r"(?:\{[^}]*\}|[^,])+"))
    layers += _set(pair.partition("=") for pair in pairs)
    known = [layer for layer in layers if layer is not None]
    # Cilium's own command detects the platform, and an upgrade may keep earlier values.
    complete = (
        flags.complete and len(known) == len(layers) and not is_cli and "reuse-values" not in flags
    )
    read_release(Values(chart_named(name.value), known, name, complete), out)
    return True
