"""The files that a script writes, and the scripts that it hands to another shell."""

from __future__ import annotations

import re

from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.scripts.loading import Shell, load_shell
from kubelint_net.readers.shared.programs import program_name, unwrapped
from kubelint_net.syntax.shell import Command
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.file import File

_SHELLS = ("sh", "bash", "ssh", "su", "eval")


def read(file: File, reading: Reading) -> None:
    shell = load_shell(file, reading)
    written: dict[str, list[Text]] = {}
    for command in shell.script.commands:
        words = unwrapped(shell.words(command))
        if not words:
            continue
        if program_name(words[0]) in _SHELLS and " " in words[-1].value:
            reading.embed(file, "inline.sh", words[-1])
        content = shell.stdin(command) or _printed(words)
        target, appends = _destination(command, shell) if content else ("", False)
        if not (content and target):
            continue
        if appends and target in written:
            # What may or may not be added leaves the rest of the file open.
            addition = content.standing_for("\n{{ more }}\n") if command.conditional else content
            written[target].append(addition)
            continue
        if target in written:
            reading.embed(file, target, Text.join(written.pop(target)))
        written[target] = [content]
    for target, pieces in written.items():
        reading.embed(file, target, Text.join(pieces))


def _printed(words: list[Text]) -> Text | None:
    arguments = [word for word in words[1:] if word.value not in ("-e", "-n")]
    if words[0].value not in ("echo", "printf") or len(arguments) != 1:
        return None
    text = arguments[0]
    if words[0].value == "printf" or words[1].value == "-e":
        newline = text[:1].standing_for("\n")
        text = Text.join(piece for line in text.split("\\n") for piece in (line, newline))
    return Text.join((text, text[-1:].standing_for("\n")))


def _destination(command: Command, shell: Shell) -> tuple[str, bool]:
    """The name of the file that the text ends up in, and whether it is added to its end."""
    words = [word.value for word in unwrapped(shell.words(command))]
    program = words[0].rpartition("/")[2] if words else ""
    if program == "tee" and (paths := [word for word in words[1:] if word[:1] != "-"]):
        return paths[0], bool({"-a", "--append"} & set(words))
    if program == "kubectl" or (program == "kubeadm" and "/dev/stdin" in " ".join(words)):
        return "stdin.yaml", False
    if program in _SHELLS:
        redirect = re.search(r"(?:cat\s*>|tee)\s*(\S+)", words[-1])
        return redirect[1] if redirect else "inline.sh", False
    if program not in ("cat", "echo", "printf", "envsubst"):
        return "", False
    if command.output:
        return shell.value(command.output).value, command.appends
    return _destination(command.piped_to, shell) if command.piped_to else ("", False)
