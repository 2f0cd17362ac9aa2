"""The files that may set an entry's variables, or call it, in a way that is not followed."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kubelint_net.artifacts.file import EXAMPLE_SUFFIXES, File
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

if TYPE_CHECKING:
    from kubelint_net.expand.expansion import Expansion

# `A = ENV[...]`, `A=${A:-x}` and `"A" => A` give no value of their own to another program.
_HANDED_ON = r"""\(?ENV\b|["']?[$#]\{?\1\b"""
_ASSIGNED = rf"""["']?\s*[:?]?[=:](?!>| *(?:{_HANDED_ON}))|["']\s*=>(?! *\1\b)"""
_SETS = Pattern(rf"#.*|(?<![\w${{.-])(\w++)(?:{_ASSIGNED})|export (?=(\w++))")
_Test = Callable[[str, File], bool]
_NO_CAPITALS = bytes(byte for byte in range(256) if not bytes([byte]).isupper())


class Bystanders:
    def __init__(self, expansion: Expansion) -> None:
        self._expansion = expansion
        own = (file for file in expansion.files if file.path == file.host)
        # Most names are in capitals and most text is not, so these are quick to search.
        self._capitals = {
            file: _capitals_of(file.text)
            for file in own
            if not file.path.endswith(EXAMPLE_SUFFIXES)
        }
        self._found: dict[tuple[_Test, str], list[File]] = {}

    def setting(self, name: str) -> list[File]:
        return self._passing(_sets, name)

    def calling(self, name: str) -> list[File]:
        return self._passing(_may_call, name)

    def _passing(self, test: _Test, name: str) -> list[File]:
        if (test, name) not in self._found:
            own = _capitals(name)
            likely = (file for file, some in self._capitals.items() if own in some)
            naming = [file for file in likely if name in file.text.value]
            self._found[test, name] = list(self._expansion.search(partial(test, name), naming))
        return self._found[test, name]


def _capitals(content: str) -> str:
    return content.encode(errors="ignore").translate(None, _NO_CAPITALS).decode()


@remembered
def _capitals_of(text: Text) -> str:
    return _capitals(text.value)


@remembered
def _lines_with(text: Text, name: str) -> list[str]:
    return [line for line in text.value.split("\n") if name in line]


def _sets(name: str, file: File) -> bool:
    return any(
        name in found for line in _lines_with(file.text, name) for found in _SETS.findall(line)
    )


def _may_call(name: str, file: File) -> bool:
    """A comment or a message only speaks of it."""
    lines = (line.partition("#")[0] for line in _lines_with(file.text, name))
    commands = (command for line in lines for command in re.split("[;&|]", line))
    return any(name in each and not re.match(r"[\s{@]*(?:echo|printf) ", each) for each in commands)
