"""Where requests are written: in objects, in releases, and in values files that none loads."""

from __future__ import annotations

import posixpath
import re

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.release import Release
from kubelint_net.model.deployment import Reach
from kubelint_net.model.facts.load_balancers import AddressRequest, Asker, Attachment
from kubelint_net.readers.framework.documents import documents, group_of, objects
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.requests import attachments, services
from kubelint_net.readers.requests.blocks import blocks
from kubelint_net.syntax.templates import known_name
from kubelint_net.syntax.tree import Node

_GROUPS = {
    "Service": "",
    "Gateway": "gateway.networking.k8s.io",
    "EnvoyProxy": "gateway.envoyproxy.io",
    "Pod": "",
    "Deployment": "apps",
    "StatefulSet": "apps",
}
_ASKS_FOR = {"EnvoyProxy": "Gateway"}
_WORKLOADS = ("Pod", "Deployment", "StatefulSet")
# On the Service through which a Gateway gets its address.
_GATEWAY_NAME = "gateway.networking.k8s.io/gateway-name"


class _Loaded(set[str]):
    """The values files of releases."""


def read_objects(file: File, reading: Reading) -> None:
    kinds = [k for k in _GROUPS if k not in _WORKLOADS or file.mentions(attachments.NETWORKS)]
    for found in objects(file, reading, *kinds):
        kind, metadata = found["kind"].string, found["metadata"]
        is_of_gateway = kind == "Service" and _GATEWAY_NAME in metadata["labels"]
        if group_of(found) == _GROUPS[kind] and not is_of_gateway:
            name, namespace = metadata["name"].string, known_name(metadata["namespace"].text)
            asker = Asker(kind, name, namespace, _doubt(file), _ASKS_FOR.get(kind, ""))
            _read(found, asker, file, reading)


def read_release(release: Release, reading: Reading) -> None:
    reading.once("", _Loaded, _Loaded).update(release.loaded)
    if release.has_rendered_services:
        return
    asker = Asker("release", release.name, release.namespace, _doubt(release.file))
    _read(release.values, asker, release.file, reading)


def read_values_file(file: File, reading: Reading) -> None:
    """Beside a Chart.yaml, it is read as that chart is rendered."""
    is_loaded = file.path in reading.once("", _Loaded, _Loaded)
    if is_loaded or "values" not in file.path or re.search("(?:group|host)_vars/", file.path):
        return
    if reading.has_file(file.folder, posixpath.join(file.folder, "Chart.yaml").__eq__):
        return
    steps = re.sub(r"(?:helm|values|\.ya?ml|\.j2|\.tmpl)", "", file.path).split("/")
    names = (name for step in reversed(steps) if (name := step.strip("-_.")) not in ("", "app"))
    asker = Asker("release", next(names, file.name), "", "nothing is known to install it")
    for root in documents(file, reading, ":", None):
        _read(root, asker, file, reading)


def _doubt(file: File) -> str:
    reach = file.origin.deployment and file.origin.deployment.reach
    return "it may not be deployed" if reach in (Reach.UNTRACED, Reach.BYPASSED) else ""


def _read(root: Node, asker: Asker, file: File, reading: Reading) -> None:
    out = reading.part(file)
    out.part.kubernetes = False  # by itself, a cloud's Service makes no cluster
    for block in blocks(root):
        attachments.read_block(block, asker, out)
        if asker.kind not in _WORKLOADS and not block.path.startswith(".status"):
            services.read_block(block, asker, out)
    if any(isinstance(fact, AddressRequest | Attachment) for fact in out.part.facts):
        out.part.supplies = f"the address of {asker.kind} {asker.namespace}/{asker.name}"
    elif not (out.part.facts or out.part.problems or out.part.examined):
        reading.parts.remove(out.part)
