"""topf.yaml and its folders of patches.

https://github.com/postfinance/topf/tree/main/docs: configuration.md, configuration-model.md
"""

from __future__ import annotations

import posixpath
from functools import cache

from kubelint_net.artifacts.file import File
from kubelint_net.evaluate.budget import Budget, ExhaustedError
from kubelint_net.evaluate.gotemplate.rendering import Renderer
from kubelint_net.evaluate.values import Value, from_tree, is_gap
from kubelint_net.model.part import Definition
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.talos.endpoint import read_endpoint
from kubelint_net.readers.installers.talos.network import TOOL, read_defaults
from kubelint_net.readers.installers.talos.nodes import read_machine
from kubelint_net.readers.installers.talos.patches import Patches
from kubelint_net.readers.shared.version import read_version
from kubelint_net.syntax.gaps import gap
from kubelint_net.syntax.templates import known_name
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_OURS = Pattern(r"(?ms)\A(?=.*^clusterEndpoint\b)(?=.*^clusterName\b)(?=.*^nodes)")
_PATCH = Pattern(r"\.ya?ml(?:\.tpl)?$")
_OF_CLUSTER = ("clusterName", "clusterEndpoint", "kubernetesVersion", "talosVersion", "data")
_OF_NODE = {"Host": "host", "Role": "role", "IP": "ip", "Data": "data"}


def read(file: File, reading: Reading) -> None:
    for config in documents(file, reading, _OURS.pattern, _OURS):
        _read_cluster(config, file, reading)


def _read_cluster(config: Node, file: File, reading: Reading) -> None:
    out = reading.part(file, TOOL)
    out.part.definition = Definition(TOOL, known_name(config["clusterName"].text))
    read_version(config["kubernetesVersion"].text, out)
    patches = Patches(file, reading, out)
    data = {key[0].upper() + key[1:]: from_tree(config[key]) for key in _OF_CLUSTER}

    @cache
    def files_in(name: str) -> list[File]:
        folder = posixpath.normpath(posixpath.join(file.folder, config["patchesDir"].string, name))
        return reading.files_below(folder, lambda path: bool(_PATCH.search(path)))

    for node in config["nodes"]:
        own = data | {"Node": {name: from_tree(node[key]) for name, key in _OF_NODE.items()}}
        role, found = node["role"].string, []
        for name in filter(None, ("all", role, f"node/{node['host'].string or '?'}")):
            for patch in files_in(name):
                is_template = patch.path.endswith(".tpl")
                found += patches.of_file(patch, _rendered(patch, own) if is_template else None)
        host, ip = node["host"].text, node["ip"].text
        read_machine(found, role, out, hostname=host, reached_at=ip or host, listed=True)
    doubt = None if config["nodes"] else gap(config.anchor, "a program gives topf its nodes")
    read_defaults(config.anchor, out, doubt)
    read_endpoint(config["clusterEndpoint"].text, out)


def _rendered(patch: File, data: Value) -> Text:
    """One that cannot be rendered still gives what it states outside its expressions."""
    try:
        text = Renderer(Budget()).render(patch.text, data)
    except ExhaustedError:
        return patch.text
    return patch.text if is_gap(text) else text
