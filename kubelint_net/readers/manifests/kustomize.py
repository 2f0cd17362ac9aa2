"""Kustomize's patches are not applied, so a value that one changes is unknown."""

from __future__ import annotations

import posixpath
import re

from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.framework.documents import parse_data
from kubelint_net.readers.framework.edits import hide_lines
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node
from kubelint_net.workspace.file import File

# A field that a patch may name, and what stands on the lines that it replaces.
_FIELDS = {
    "clusterIP": "clusterIP",
    "net-conf.json": "Network",
    "loadBalancerIP": "loadBalancerIP",
    "lbipam.cilium.io": "lbipam.cilium.io",
    "lb-ipam-ips": "lb-ipam-ips",
}
# Objects whose values span lines, so that any patch of one makes its file unknown.
_WHOLE_KINDS = ("IPAddressPool", "CiliumLoadBalancerIPPool", "Installation", "IPPool")
_NAMES = ("kustomization.yaml", "kustomization.yml")
_PATCH_KEYS = ("patches", "patchesJson6902", "patchesStrategicMerge", "replacements")


def read(file: File, reading: Reading) -> None:
    config = _parse(file) if file.name in _NAMES and _may_matter(file, reading) else None
    if config is None:
        return
    values = [node.string for key in _PATCH_KEYS for node in config[key].walk() if node.string]
    patches = "\n".join(_content(value, file, reading) for value in values)
    literals = [literal for field, literal in _FIELDS.items() if field in patches]
    kinds = [kind for kind in _WHOLE_KINDS if f"kind: {kind}" in patches or kind in values]
    for resource in _resources(file, reading) if literals or kinds else ():
        resource.is_rewritten |= any(f"kind: {kind}\n" in resource.text.value for kind in kinds)
        for literal in literals:
            hide_lines(resource, literal)


def _may_matter(file: File, reading: Reading) -> bool:
    """Whether it, or a file that it names, speaks of what is read. Most need not be parsed."""
    named = filter(None, map(reading.workspace.open, _named_paths(file.text, file.folder)))
    return any(_is_of_interest(each.text) for each in (file, *named))


@remembered
def _is_of_interest(text: Text) -> bool:
    return any(name in text.value for name in (*_FIELDS, *_WHOLE_KINDS))


@remembered
def _named_paths(text: Text, folder: str) -> list[str]:
    """What may be a file's name, outside the list of resources."""
    rest = re.sub(r"\nresources:.*(?:\n[ #-].*)*", "", text.value)
    names = {word for word in re.findall(r"[\w./-]+", rest) if "." in word}
    return [posixpath.normpath(posixpath.join(folder, name)) for name in names]


def _parse(file: File) -> Node | None:
    try:
        return parse_data(file.text)
    except MalformedError:
        return None


def _content(value: str, file: File, reading: Reading) -> str:
    """A patch is written in place, or is the name of a file."""
    path = posixpath.normpath(posixpath.join(file.folder, value))
    return reading.workspace.text_of(path) if path in reading.workspace else value


def _resources(start: File, reading: Reading) -> list[File]:
    """The files that a kustomization builds on, also through its bases."""
    files = [start]
    for file in files:
        config = _parse(file) if file.name in _NAMES else None
        for entry in (*config["resources"], *config["bases"]) if config else ():
            path = posixpath.normpath(posixpath.join(file.folder, entry.string))
            found = map(reading.workspace.open, (path, *(f"{path}/{name}" for name in _NAMES)))
            files += (each for each in found if each and each not in files)
    return files[1:]
