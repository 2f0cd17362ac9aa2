"""flannel's ConfigMap, which Canal shares."""

from __future__ import annotations

from kubelint_net.readers.documents import objects
from kubelint_net.readers.flannel.config import read_config
from kubelint_net.readers.reading import Reading
from kubelint_net.workspace.file import File


def read(file: File, reading: Reading) -> None:
    for config_map in objects(file, reading, "ConfigMap"):
        if text := config_map["data"]["net-conf.json"].text:
            read_config(text, reading.part(file), kube_mode=True)
