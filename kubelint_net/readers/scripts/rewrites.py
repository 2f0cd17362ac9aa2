"""A value that a script changes before it is used is unknown."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.readers.framework.edits import rewrite
from kubelint_net.readers.framework.locating import locate
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.scripts.loading import Shell, load_shell
from kubelint_net.readers.shared.programs import program_name, unwrapped
from kubelint_net.syntax.shell import Command
from kubelint_net.syntax.text import Text
from kubelint_net.workspace.file import File

_EDITORS = ("sed", "gsed", "yq", "jq", "perl", "awk", "kustomize")


def read(file: File, reading: Reading) -> None:
    shell = load_shell(file, reading)
    for command in shell.script.commands:
        words = unwrapped(shell.words(command))
        program = program_name(words[0]) if words else ""
        if program not in _EDITORS or not _keeps_result(command, words):
            continue
        for target in {each.value: each for each in _targets(command, words, shell)}.values():
            for edited in locate(reading.workspace, file, target.value):
                scripts = [
                    word.value
                    for word in words[1:]
                    if re.search(r"[\s/#|@,]", word.value) and word.value != target.value
                ]
                rewrite(edited, scripts if program.endswith("sed") else None)


def _keeps_result(command: Command, words: list[Text]) -> bool:
    """A command that only looks a value up changes nothing."""
    in_place = any(
        re.fullmatch(r"-[^\Wi]*i\S*|--in-?place.*|w|write", word.value) for word in words[1:]
    )
    return in_place or command.output is not None or command.piped_to is not None


def _targets(command: Command, words: list[Text], shell: Shell) -> Iterator[Text]:
    yield from (word for word in words[1:] if not word.value.startswith("-"))
    if command.input:
        yield shell.value(command.input)
    source = command.piped_from
    while source:
        yield from shell.words(source)[1:]
        source = source.piped_from
