"""Lines that are added to /etc/hosts, or to the template that cloud-init rewrites it from."""

from __future__ import annotations

import re

from kubelint_net.model.facts.hosts_file import HostsEntry
from kubelint_net.readers.collector import Collector
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.workspace.file import File

TOOL = "cloud-init"
_FAMILIES = "debian redhat suse alpine arch gentoo photon azurelinux mariner openeuler aosc freebsd"
_TARGET = re.compile(r"/etc/hosts\b(?![.\w])|hosts(?:\.[^\s/\"']+)?\.tmpl\b")
_OWN_VARIABLES = re.compile(r"\{\{\s*(?:fqdn|hostname)\s*\}\}|\$\{?(?:fqdn|hostname)\}?")


def read(file: File, reading: Reading) -> None:
    out = reading.part(file)
    out.part.kubernetes = False
    read_written_file(file.text[:0].standing_for(file.path), file.text, out)


def read_written_file(path: Text, content: Text, out: Collector) -> None:
    if "/scripts/per-boot/" in path.value:
        read_commands(content, out, every_boot=True)
    elif target := _TARGET.search(path.value):
        for line in content.lines():
            _add_entry(line.partition("#")[0], _lost_because(target[0]), out)


def read_commands(script: Text, out: Collector, *, every_boot: bool = False) -> None:
    """Any name in a command that writes to the file is taken to be added to it."""
    reasons = [_lost_because(target) for target in _TARGET.findall(script.value)]
    if reasons:
        _add_entry(script, "" if every_boot else min(reasons), out)


def _lost_because(target: str) -> str:
    if target == "/etc/hosts":
        return "this entry is wiped with the rest of the file"
    family = target.removeprefix("hosts").removesuffix(".tmpl").lstrip(".")
    if family in _FAMILIES.split() or re.search(rf"[*${{{HOLE}]", family):
        return ""
    return f"cloud-init never reads {target}: templates are named for the OS family"


def _add_entry(line: Text, lost_because: str, out: Collector) -> None:
    line = line.strip()
    written = _OWN_VARIABLES.sub("", line.value)
    is_known = not re.search(rf"[{HOLE}$`]|\{{[{{%]", written)
    names = frozenset(re.findall(r"[\w-]+(?:\.[\w-]+)*", written.lower().replace("\\n", " ")))
    if line:
        out.add(
            HostsEntry(at=line.at, names=names if is_known else None, lost_because=lost_because)
        )
