"""netplan's YAML, which cloud-init's network config (version 2) shares."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.machines.gateways import default_gateways, read_gateways
from kubelint_net.readers.machines.keys import keys_of_path, read_interface
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_KEY = r"""(?:network|ethernets)["']?[ \t]*:"""
_DEVICES = ("ethernets", "bonds", "bridges", "vlans", "wifis")


def read(file: File, reading: Reading) -> None:
    # A broken one may be any machine's, so it counts only beside a cluster's files.
    ours = Pattern(_KEY) if any(part.kubernetes for part in reading.parts) else None
    for document in documents(file, reading, _KEY, ours):
        if "network" not in document and "ethernets" not in document:
            continue
        network = document["network"] or document
        devices = [pair for kind in _DEVICES for pair in network[kind].items()]
        # In user data the key has no effect.
        if not devices or (file.text.value.startswith("#cloud-config") and "user" in file.name):
            continue
        out = reading.part(file)
        out.part.kubernetes = False
        out.part.machine_keys = keys_of_path(file)
        for name, device in devices:
            entries = (next((key for key, _ in each.items()), each) for each in device["addresses"])
            texts = [text for entry in entries if (text := entry.text)]
            matched = device.get("match.name").string or name.value
            read_interface(name.span, texts, device["mtu"].text, out, device=matched)
            read_gateways(_gateways(device), texts, out)


def _gateways(device: Node) -> list[Text]:
    if device["dhcp4"].text and device["dhcp4"].boolean is not False:
        return []
    routes = list(device["routes"])
    return default_gateways(routes, "to", "via") if routes else device["gateway4"].texts()
