"""The commands of a script that build a cluster."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.model.facts.pod_network import ProxyMode
from kubelint_net.model.violation import Problem, problem
from kubelint_net.readers.addons.flannel.releases import read_flannel_release
from kubelint_net.readers.boot.etc_hosts import read_hosts_commands
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.scripts.loading import Shell, load_shell
from kubelint_net.readers.shared.commands import Invocation, read_command
from kubelint_net.syntax.shell import Command, Script
from kubelint_net.syntax.text import Text, quoted
from kubelint_net.workspace.file import File

_INSTALLER_VARIABLES = ("INSTALL_K3S_EXEC", "K3S_URL")


def read(file: File, reading: Reading) -> None:
    shell = load_shell(file, reading)
    first_new = len(reading.parts)
    applied: set[str] = set()
    commands = shell.script.commands
    for command, following in zip(commands, [*commands[1:], None], strict=False):
        before = len(reading.parts)
        applied |= read_command(_invocation(command, following, shell), file, reading)
        for part in reading.parts[before:]:
            if command.doubtful:
                part.problems.clear()
            elif lost := _lost_flags(following):
                part.problems.append(lost)
    parts = reading.parts[first_new:]
    for part in parts:
        part.names |= applied
    if parts:
        parts[0].files.update(each.host for each in shell.sourced)
        parts[0].problems += _shell_problems(file, shell, reading)
    read_flannel_release(file, reading)
    if strict := file.text.find("strictARP: true"):  # set on the running cluster
        reading.part(file).add(ProxyMode(at=strict.at, answers_any_arp=False, remedy=""))
    if file.mentions("/etc/cloud/", "/etc/hosts") and file.path == file.host:
        _read_hosts_edits(file, shell, reading)


def _read_hosts_edits(file: File, shell: Shell, reading: Reading) -> None:
    """Each pipeline is given as one line, with its heredoc."""
    out = reading.part(file, "cloud-init")
    out.part.kubernetes = False
    for first in (command for command in shell.script.commands if not command.piped_from):
        pieces: list[Text | None] = []
        command: Command | None = first
        while command:
            pieces += (
                *shell.words(command),
                command.output and shell.value(command.output),
                shell.stdin(command),
            )
            command = command.piped_to
        words = [piece for piece in pieces if piece]
        if any("/etc/" in word.value for word in words):
            read_hosts_commands(Text.terminated(words, " "), out)
    if not out.part.facts:
        reading.parts.pop()


def _invocation(command: Command, following: Command | None, shell: Shell) -> Invocation:
    source = command.piped_from
    fed = shell.words(source) if source else []
    stdin, path = shell.stdin(command), command.input and shell.value(command.input)
    if source and fed and fed[0].value == "cat":
        stdin, path = shell.stdin(source), fed[-1] if len(fed) == 2 else None
    elif len(fed) == 2 and fed[0].value == "echo":
        stdin = fed[1]
    complete = not (command.doubtful or _lost_flags(following))
    exported = {
        name: shell.lookup(name) or command.words[0].as_hole()
        for name in _INSTALLER_VARIABLES
        if name in shell.script.assignments
    }
    prefixes = (prefix.partition("=") for prefix in command.prefixes)
    variables = exported | {name.value: shell.value(value) for name, value in prefixes if value}
    return Invocation(
        shell.words(command), stdin, path, complete, tuple(variables.items()), tuple(fed)
    )


def _lost_flags(command: Command | None) -> Problem | None:
    """A command that starts with a flag was meant to continue the one before."""
    if command is None or command.prefixes or not re.match(r"--\w", command.words[0].value):
        return None
    flag = command.words[0].partition("=")[0]
    message = f"the shell runs {quoted(flag)} as a command: the line before does not continue"
    advice = "end that line with a backslash, with no blank or comment after it"
    return problem("stray-argument", flag.at, message, advice)


def _shell_problems(file: File, shell: Shell, reading: Reading) -> Iterator[Problem]:
    for each, script in {file: shell.script, **shell.sourced}.items():
        end = each.text.find(r"(?m)^(?:#!.*|[^#\n].*)(\r)$", 1) if each.path == each.host else None
        if end and (each is not file or not _is_converted(file, reading)):
            message = "this file has Windows line ends, and the shell keeps the carriage return "
            message += "in each value and argument"
            found = problem("carriage-return", end.at, message, "save it with LF line ends")
            yield found.fixed_by(*(cr.edit("") for cr in each.text.find_all(r"\r(?=\n)")))
        if each is not file:
            yield from _split_values(script)


def _is_converted(file: File, reading: Reading) -> bool:
    """Vagrant converts the line ends of the scripts that it uploads."""
    vagrantfiles = map(reading.workspace.open, reading.workspace.named("Vagrantfile"))
    return any(each and each.mentions(file.name) for each in vagrantfiles)


def _split_values(script: Script) -> Iterator[Problem]:
    for command in script.commands:
        if command.prefixes and command.words[0].value.startswith("-"):
            name = command.prefixes[-1].partition("=")[0]
            message = f"a blank ends {name}: the shell runs the rest as a command and sets nothing"
            yield problem("unquoted-value", command.words[0].at, message, "put the value in quotes")
