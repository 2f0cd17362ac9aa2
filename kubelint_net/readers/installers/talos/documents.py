"""The documents of a file that may be Talos's."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.installers.talos.json_patches import as_fragment
from kubelint_net.readers.installers.talos.links import LINK_KINDS
from kubelint_net.readers.installers.talos.variables import with_variables
from kubelint_net.syntax.tree import Node

_OF_KUBERNETES = ("Network", "Cluster", "ControllerManager", "CoreDNS", "Node", "APIServer", "let")
KINDS = (
    *LINK_KINDS,
    *(f"{name}Config" for name in ("Layer2VIP", "DHCPv4", "Hostname")),
    *(f"Kube{name}Config" for name in (*_OF_KUBERNETES, "FlannelCNI", "Proxy", "Prism")),
)
_KIND = rf"kind\W+(?:{'|'.join(KINDS)})\b"
_KEY = r"""(?:^|[{,])[ \t]*+["']?"""
# By these a document is Talos's even if it is damaged, so none needs its colon.
_SIGNS = (
    _KIND,
    r"(?:(?:pod|service|valid|advertised)Subnets|talosVersion|cluster(?:Pod|Svc)Nets|installDisk)\b",
    r"version\W+v1alpha1\b(?=[\s\S]{0,2000}?\b(?:machine|cluster)\b)",
    r"machine\b(?=[\s\S]{0,2000}?\b(?:type\W+(?:controlplane|worker|init)|interfaces)\b)",
)
_OTHER_OBJECT = r"""[\s\S]*^["']?apiVersion\W+[\w.-]+/"""
_PLAIN_OBJECT = r"\napiVersion: [\w.-]+/"
_OURS = Pattern(rf"(?m)\A(?!{_OTHER_OBJECT})[\s\S]*?{_KEY}(?:{'|'.join(_SIGNS)})")
_ANY = (
    rf"""(?m){_KEY}(?:(?:machine|cluster|clusterName)["']?[\s:]|{_KIND})"""
    r"|path\W+/(?:machine|cluster)/"
)


def talos_documents(file: File, reading: Reading) -> Iterator[Node]:
    """A JSON Patch comes as the fragment that it amounts to."""
    file = with_variables(file, reading)
    found = documents(
        file, reading, _ANY, _OURS, markers=("machine", "cluster", "Config"), unless=_PLAIN_OBJECT
    )
    yield from (as_fragment(each) for each in found if "metadata" not in each)
