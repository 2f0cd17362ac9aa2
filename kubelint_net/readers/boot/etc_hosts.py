"""What files and commands do to /etc/hosts, and to cloud-init's handling of it."""

from __future__ import annotations

import posixpath
import re

from kubelint_net.artifacts.command import Command
from kubelint_net.artifacts.file import File
from kubelint_net.expand.user_data.sources import DROP_IN, MAIN_FILE, USER_DATA
from kubelint_net.model.addresses import Address
from kubelint_net.model.facts.base import Precedence, Topic
from kubelint_net.model.facts.hosts_file import HostsControl, HostsEntry
from kubelint_net.model.facts.nodes import ClusterNode
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.machines.keys import keys_of_path
from kubelint_net.syntax.addresses import parse_ip
from kubelint_net.syntax.launchers import program_name
from kubelint_net.syntax.text import HOLE, Text

TOOL = "cloud-init"
REWRITING = ("true", "template", "yes", "on", "1")
_MODULE_OFF = USER_DATA + 1  # without its module, no setting has any effect
_LAST = "\uffff"  # an edit of a file comes after what the file says

_FAMILIES = "debian redhat suse alpine arch gentoo photon azurelinux mariner openeuler aosc freebsd"
_TARGET = Pattern(r"/etc/hosts\b(?![.\w])|hosts(?:\.(?:\{\{.*?\}\}|[^\s/\"'])+)?\.tmpl\b")
_OWN_VARIABLES = Pattern(r"\{\{\s*(?:fqdn|hostname)\s*\}\}|\$\{?(?:fqdn|hostname)\}?")
_SWITCH_OFF = Pattern(
    r"touch\s+\S*cloud-init\.disabled|\bsed\b.*update.etc.hosts|(?:purge|remove)\s+(?:-y\s+)?cloud-init"
)
_SEARCH = Pattern(r"\b[ef]?grep (?:(?!\btee\b)[^|;&\n>])*")  # it changes nothing
_SETTING = Pattern(r"(?i)manage_etc_hosts:\s*[\"']?([a-z]+)")
_HEADER = Pattern(r"(?m)^# Your system has configured 'manage_etc_hosts' as True")
_REPORTED = (-1, _LAST)  # the header tells how it was, so any stated setting is stronger
_LOOKING = ("grep", "egrep", "ls", "chmod", "chown", "stat", "diff", "awk", "cut", "head", "tail")
_HOSTS_LINE = Pattern(r"(?m)^[ \t]*((?!127\.|0\.)\d+\.\d+\.\d+\.\d+)[ \t]+([^#\n]+)")
_NODE_NAME = Pattern(
    r"(?:\b|k8s|kube)(?:master|worker|node|minion|control-?plane|controller|cp)[-_]?\d+\b"
    r"|\b(?:k8s|k3s|rke2|kube)[-_]?(?:master|worker|node|server|agent)"
)
_SHARED_NAME = Pattern(r"vip|api|\blb|lb\b|balancer|proxy|endpoint|registry|harbor")
_REMEDY = """set `manage_etc_hosts: localhost`, or keep the entry in the template{which}:
write_files:
  - path: /etc/cloud/templates/hosts.{family}.tmpl
    append: true
    content: |
      {entry}"""


def read(file: File, reading: Reading) -> None:
    if file.path != file.host and "/etc/cloud/" not in file.path:
        return
    out = reading.part(file)
    out.part.kubernetes = False
    read_written_file(file.text[:0].standing_for(file.path), file.text, out)


def read_landed(file: File, reading: Reading) -> None:
    """What a script writes or adds there."""
    if out := _script_part(file, reading):
        read_written_file(file.text[:0].standing_for(file.lands_at), file.text, out)
        if file.lands_at == "/etc/hosts":
            _read_nodes(file, reading)


def _read_nodes(file: File, reading: Reading) -> None:
    """The lines whose names are plainly a node's. Others may be any machine's, or a virtual one."""
    for line in _HOSTS_LINE.finditer(file.text.value):
        names = line[2].lower()
        if _NODE_NAME.search(names) and not _SHARED_NAME.search(names):
            out = reading.part(file, "/etc/hosts")
            out.part.kubernetes = False
            if address := out.address(file.text.group(line, 1), Topic.SETTING):
                out.add(ClusterNode(at=address.at, addresses=(address,), login="22"))


def read_command(command: Command, reading: Reading) -> None:
    if program_name(command.words[0]) not in _LOOKING and (
        out := _script_part(command.file, reading)
    ):
        read_hosts_commands(command.line, out)
        if not out.part.facts:
            reading.parts.pop()


def _script_part(file: File, reading: Reading) -> Collector | None:
    """User data is read whole, since when its commands run matters."""
    if file.origin.at_boot or file.origin.entry not in file.origin.files:
        return None
    out = reading.part(file)
    out.part.kubernetes = False
    return out


def read_copy(file: File, reading: Reading) -> None:
    """A node's own /etc/hosts, in which cloud-init has left word that it rewrites it."""
    header, content = file.text.find(_HEADER), file.text.value
    is_template = file.is_template or _OWN_VARIABLES.search(content)
    if not header or is_template or file.path != file.host:
        return
    out = reading.part(file)
    out.part.kubernetes = False
    # A machine that names itself is that one. Else the nodes that it lists must tell.
    own = " ".join(re.findall(r"(?m)^127\.0\.1\.1\s([^#\n]*)", content)).lower().split()
    listed = re.findall(r"(?m)^(?!127\.)\d[\d.]+", content)
    out.part.machine_keys = {*keys_of_path(file), *(own or listed)}
    add_control(header, _REPORTED, out, rewrites=True)
    read_written_file(header.standing_for("/etc/hosts"), file.text, out)


def add_control(place: Text, rank: tuple[int, str], out: Collector, *, rewrites: bool) -> None:
    precedence = Precedence(TOOL, rank)
    out.add(
        HostsControl(
            at=place.at, tool=TOOL, rewrites=rewrites, remedy=_remedy, precedence=precedence
        )
    )


def _remedy(family: str, entry: str) -> str:
    which = "" if family else " (hosts.redhat.tmpl on RHEL and its derivatives)"
    return _REMEDY.format(which=which, family=family or "debian", entry=entry)


def switch_off(place: Text, out: Collector) -> None:
    add_control(place, (_MODULE_OFF, ""), out, rewrites=False)


def read_written_file(path: Text, content: Text, out: Collector) -> None:
    if path.value.endswith("/cloud-init.disabled"):
        switch_off(path, out)
    elif "/scripts/per-boot/" in path.value:
        read_hosts_commands(content, out, every_boot=True)
    elif "/cloud.cfg" in path.value:
        _read_setting(path.value, content, out)
    elif target := _TARGET.search(path.value):
        for line in content.lines():
            _add_entry(line.partition("#")[0], target[0], out)


def read_hosts_commands(whole: Text, out: Collector, *, every_boot: bool = False) -> None:
    """Any name in commands that write to a file is taken to be added to it."""
    script = whole.replace(_SEARCH, lambda search: whole.group(search)[:0])
    if off := script.find(_SWITCH_OFF):
        switch_off(off, out)
    if config := re.search(r"/etc/cloud/cloud\.cfg[\w./-]*", script.value):
        _read_setting(config[0], script, out)
    only_deletes = re.fullmatch(r"sed .*/d['\"]? \S+", script.value.strip())
    for target in () if only_deletes else dict.fromkeys(_TARGET.findall(script.value)):
        _add_entry(script, "hosts.*.tmpl" if every_boot else target, out)


def _read_setting(path: str, edit: Text, out: Collector) -> None:
    """In a substitution, the last value is the new one."""
    rank = (DROP_IN, posixpath.basename(path) + _LAST) if ".d/" in path else (MAIN_FILE, _LAST)
    if ".d/" in path and not path.endswith(".cfg"):
        return
    value = next(reversed(list(edit.find_all(_SETTING, 1))), None)
    if value or (edit.value.startswith("sed") and "manage_etc_hosts" in edit.value):
        rewrites = str(value).lower() in REWRITING and not re.search(r"/d\b|#\s*manage", edit.value)
        add_control(value or edit, rank, out, rewrites=rewrites)


def _address(line: Text) -> Address | None:
    written = line.find(r"^[\d.]+(?=\s)")
    try:
        return Address(parse_ip(written.value), written.at) if written else None
    except ValueError:
        return None


def _add_entry(line: Text, target: str, out: Collector) -> None:
    line = line.strip()
    family = target.removeprefix("hosts").removesuffix(".tmpl").lstrip(".")
    lost_because = ""
    if target == "/etc/hosts":
        lost_because = "this entry is wiped with the rest of the file"
    elif family not in _FAMILIES.split() and not re.search(rf"[*${{{HOLE}]", family):
        lost_because = f"cloud-init never reads {target}: templates are named for the OS family"
    written = _OWN_VARIABLES.sub("", line.value)
    is_known = not re.search(rf"[{HOLE}$`]|\{{[{{%]", written)
    names = frozenset(re.findall(r"[\w-]+(?:\.[\w-]+)*", written.lower().replace("\\n", " ")))
    if line:
        entry = HostsEntry(
            at=line.at,
            names=names if is_known else None,
            address=_address(line),
            lost_because=lost_because,
            os_family=family if family in _FAMILIES.split() else "",
        )
        out.add(entry)
