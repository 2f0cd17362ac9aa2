"""The etcd and flannel sections of CoreOS and Container Linux configs."""

from __future__ import annotations

from kubelint_net.artifacts.file import File
from kubelint_net.expand.user_data.sources import boot_configs, cloud_configs
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers import components
from kubelint_net.readers.addons.flannel.config import read_config
from kubelint_net.readers.addons.flannel.releases import read_image_tag
from kubelint_net.readers.components import Component
from kubelint_net.readers.framework.documents import documents
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.flags import Flag, Flags
from kubelint_net.syntax.tree import Node

_SECTIONS = {"etcd": components.ETCD, "etcd2": components.ETCD, "flannel": components.FLANNELD}
_OURS = Pattern(
    r"(?ms)\A(?=.*(?:kube|flannel))(?=.*^\W?(?:systemd|storage)\b)(?=.*^\s+(?:units|files)\b)"
)


def read(file: File, reading: Reading) -> None:
    if not cloud_configs(file):
        list(documents(file, reading, _OURS.pattern, _OURS))  # parsing reports the damage
    for config in boot_configs(file):
        for name, component in _SECTIONS.items():
            if section := config["coreos"][name] or (not cloud_configs(file) and config[name]):
                _read_section(section, component, file, reading)


def _read_section(section: Node, component: Component, file: File, reading: Reading) -> None:
    """Each key is a flag. Drop-ins may add more, so no default is assumed."""
    out = reading.part(file, component.name)
    flags = Flags(section.anchor, complete=False)
    for key, value in section.items():
        name = key.value.replace("_", "-")
        if name == "network-config" and value.text:
            read_config(value.text, out, kube_mode=False)
        elif name == "version" and component is components.FLANNELD:
            read_image_tag(value.text, out)
        elif value.text:
            flags.flags.append(Flag("iface" if name == "interface" else name, value.text, key.span))
    component.judge(flags, out)
