"""Omni's cluster templates. Omni itself serves the endpoint.

https://github.com/siderolabs/omni-docs/blob/main/content/docs/reference/cluster-templates.md
"""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.model.part import Definition
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.talos.network import TOOL, read_defaults
from kubelint_net.readers.installers.talos.nodes import read_machine
from kubelint_net.readers.installers.talos.patches import Applied, Patches
from kubelint_net.syntax.templates import known_name
from kubelint_net.syntax.tree import Node

_SETS = {"ControlPlane": "controlplane", "Workers": "worker"}
_OURS = Pattern(
    r"(?m)\A(?![\s\S]*^apiVersion)[\s\S]*^kind\W+(?:Cluster|ControlPlane|Workers|Machine)\b"
)


def read(file: File, reading: Reading) -> None:
    found = documents(file, reading, _OURS.pattern, _OURS, markers=("kind",))
    by_kind = grouped(found, lambda each: each["kind"].string)
    cluster = next((each for each in by_kind.get("Cluster", ()) if each["talos"]), None)
    if cluster is None:
        return
    reading.once("", Applied, Applied).add(file.path)
    out = reading.part(file, TOOL)
    out.part.definition = Definition(TOOL, known_name(cluster["name"].text))
    patches = Patches(file, reading, out)
    common = _patched(cluster, patches)
    machines = {each["name"].string: each for each in by_kind.get("Machine", ())}
    for kind, machine_type in _SETS.items():
        for machine_set in by_kind.get(kind, ()):
            shared = [*common, *_patched(machine_set, patches)]
            # A set that draws on a machine class lists none, and may still have a VIP.
            for name in [each.string for each in machine_set["machines"]] or [""]:
                own = _patched(machines[name], patches) if name in machines else []
                read_machine([*shared, *own], machine_type, out, listed=bool(name))
    read_defaults(cluster.anchor, out, patches.missing)


def _patched(holder: Node, patches: Patches) -> list[Node]:
    found: list[Node] = []
    for patch in holder["patches"]:
        path = patch["file"].text if patch["file"] else None
        found += patches.at_path(path) if path else patches.of_nodes([patch["inline"]])
    return found
