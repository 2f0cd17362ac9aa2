"""cloud-init's user data and drop-ins: whether /etc/hosts is rewritten, and what adds to it."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.expand.user_data.sources import USER_DATA, cloud_configs
from kubelint_net.model.facts.base import Topic
from kubelint_net.model.facts.hosts_file import OsFamily
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.readers.boot.etc_hosts import (
    REWRITING,
    TOOL,
    add_control,
    read_hosts_commands,
    read_written_file,
    switch_off,
)
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.syntax.documents import decoded, parse_data
from kubelint_net.syntax.templates import has_template, is_marked
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_OS_SIGNS = {
    "debian": Pattern(r"(?m)^apt(?:_\w+)?:|\bapt(?:-get)? |distro: *(?:ubuntu|debian)"),
    "redhat": Pattern(r"(?m)^yum_repos:|\b(?:yum|dnf) |distro: *(?:rhel|centos|rocky|alma|fedora)"),
}


def read(file: File, reading: Reading) -> None:
    for text, rank in cloud_configs(file) or _broken_above_header(file):
        try:
            config = parse_data(text)
        except MalformedError as error:
            is_template = file.is_template or has_template(text)
            # Any machine may have user data: a broken one is ours if it speaks of Kubernetes.
            is_ours = re.search("kube|k3s|rke2|manage_etc_hosts", text.value)
            what = "a template that is no YAML until it is rendered" if is_template else "no YAML"
            reason = f"this user data is {what}: see line {error.problem.at.line}"
            reading.give_up(
                file, error.problem if is_ours and not is_template else None, text, reason
            )
            reading.parts[-1].kubernetes = False
            continue
        out = reading.part(file)
        out.part.kubernetes = False
        _read_control(config, rank, out)
        _read_additions(config, out)
        for family, sign in _OS_SIGNS.items():
            if found := text.find(sign):
                out.add(OsFamily(at=found.at, name=family))


def _broken_above_header(file: File) -> list[tuple[Text, tuple[int, str]]]:
    """User data with a prompt or the like pasted on top."""
    is_data = format_of(file) is Format.DATA or file.name == "user-data"
    if is_data and re.match(r"(?:.*\n){1,2}#cloud-config\s", file.text.value):
        try:
            parse_data(file.text)
        except MalformedError:
            return [(file.text, (USER_DATA, ""))]
    return []


def _read_control(config: Node, rank: tuple[int, str], out: Collector) -> None:
    modules = config["cloud_init_modules"]
    names = {node.string.replace("-", "_") for node in modules.walk()}
    if list(modules) and "update_etc_hosts" not in names:
        switch_off(modules.anchor, out)
    setting = config["manage_etc_hosts"].text
    if setting and is_marked(setting.value):
        out.unknown(setting, Topic.HOSTS_FILE)
    elif setting or rank[0] == USER_DATA:
        # User data without the key leaves the matter to the weaker sources, or to the default.
        text = setting or config.anchor.standing_for("false", TOOL)
        rewrites = text.value.lower() in REWRITING
        add_control(text, rank if setting else (-1, ""), out, rewrites=rewrites)


def _read_additions(config: Node, out: Collector) -> None:
    for entry in config["write_files"]:
        if path := entry["path"].text:
            content = entry["content"].text or path[:0]
            is_encoded = entry["encoding"].string not in ("", "text/plain")
            read_written_file(
                path, (decoded(content) or content.as_hole()) if is_encoded else content, out
            )
    for line in _command_lines(config):
        read_hosts_commands(line, out)


def _command_lines(config: Node) -> list[Text]:
    """A command is a line for the shell, or a list of words."""
    lines = []
    for command in (*config["bootcmd"], *config["runcmd"]):
        if words := command.texts():
            is_script = len(words) == 3 and words[1].value == "-c"
            lines.append(words[-1] if is_script else Text.terminated(words, " ")[:-1])
    return lines
