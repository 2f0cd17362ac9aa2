"""Which readers want an artifact, by the markers that it holds."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

from kubelint_net.artifacts.command import Command
from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.artifacts.inventory import Inventory
from kubelint_net.artifacts.machine import Machine
from kubelint_net.artifacts.release import Release
from kubelint_net.artifacts.resource import Resource
from kubelint_net.artifacts.unit import Unit
from kubelint_net.expand.carriers import CARRIERS, carriers_of
from kubelint_net.expand.expansion import Artifact
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.index import READERS
from kubelint_net.readers.shared.programs import unwrapped
from kubelint_net.syntax.launchers import program_name
from kubelint_net.syntax.markers import found_in
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.script_outline import code_of
from kubelint_net.syntax.text import Text

_WRITTEN = Format.DATA | Format.PLAIN | Format.HOSTS
# A line that only talks to the user.
_MESSAGE = Pattern(
    r"""(?m)^[ \t@]*+(?:echo|printf|(?:\w+_)?(?:log|die|warn|info|error)\w*) """
    r"""(?:[^\n|>;&$`\\]|\$(?!\()|\\.|>&2)*+$"""
)
_WRITES = Pattern(r"<<(?!<)(?<!<<<)|tee |(?:>>| > )(?! ?/dev/)")
_BOOTING = [carrier for carrier in CARRIERS if carrier.boots]
_WAITING = [carrier.program for carrier in CARRIERS if carrier.waits]


def is_wanted(file: File) -> bool:
    return bool(turns_for(file)) or any(each.boots for each in carriers_of(file))


def turns_for(artifact: Artifact) -> list[int]:
    """The readers that want it, by their place in READERS."""
    if isinstance(artifact, Machine):
        return [turn for turn, each in enumerate(READERS) if Format.MACHINE in each.takes]
    if isinstance(artifact, Resource):
        return _turns_for_type(artifact.type)
    if isinstance(artifact, Inventory):
        return [turn for turn, each in enumerate(READERS) if Format.INVENTORY in each.takes]
    if isinstance(artifact, Command):
        program = "".join(map(program_name, unwrapped(artifact.words)[:1]))
        turns = _search(artifact.line.value, Format.COMMAND)
        return [turn for turn in turns if re.fullmatch(READERS[turn].programs or ".*", program)]
    if isinstance(artifact, Release):
        return _search(artifact.words, Format.RELEASE)
    if isinstance(artifact, Unit):
        return [turn for turn, each in enumerate(READERS) if Format.UNIT in each.takes]
    by_path = _search(artifact.lands_at, Format.DESTINATION) if artifact.lands_at else []
    return _turns(artifact.text, format_of(artifact)) + by_path


@cache
def _turns_for_type(name: str) -> list[int]:
    patterns = enumerate(each.resource_types for each in READERS)
    return [turn for turn, types in patterns if types and re.fullmatch(types, name)]


@remembered
def names_release(text: Text) -> bool:
    return bool(_search(text.value, Format.RELEASE))


@remembered
def names_tool(text: Text) -> bool:
    """Whether a carrier so much as mentions a tool, or a file for one that it may write."""
    return _leads_to_tool(text.value, text.value, lambda code, kinds: bool(_search(code, kinds)))


@remembered
def uses_tool(script: Text) -> bool:
    """Whether a script may really start a tool, or write a file that one reads."""
    code = code_of(script)
    return _leads_to_tool(code, _MESSAGE.sub("", code), _is_shown)


def _leads_to_tool(code: str, commands: str, shows: Callable[[str, Format], bool]) -> bool:
    if shows(commands, Format.COMMAND | Format.DESTINATION | Format.RESOURCE):
        return True
    if any(program in commands for program in _WAITING):
        return True
    if not _WRITES.search(code):
        return False
    boots = any(sign in code for each in _BOOTING for sign in each.signs)
    return boots or shows(code, _WRITTEN)


def _is_shown(code: str, kinds: Format) -> bool:
    readers = (READERS[turn] for turn in _search(code, kinds))
    return any(re.search(each.in_scripts, code) for each in readers)


@cache
def _index(kinds: Format, holds_objects: bool) -> tuple[frozenset[str], dict[str, list[int]]]:
    turns: dict[str, list[int]] = {}
    for turn, reader in enumerate(READERS):
        if kinds & reader.takes and (reader.reads_objects or not holds_objects):
            for marker in reader.markers:
                turns.setdefault(marker, []).append(turn)
    return frozenset(turns), turns


@remembered
def _turns(text: Text, kind: Format) -> list[int]:
    content = text.value
    return _search(content, kind, content.startswith("apiVersion:") or "\napiVersion:" in content)


def _search(content: str, kinds: Format, holds_objects: bool = False) -> list[int]:
    markers, by_marker = _index(kinds, holds_objects)
    turns = {turn for marker in found_in(content, markers) for turn in by_marker[marker]}
    return [t for t in sorted(turns) if any(map(content.__contains__, READERS[t].needs or ("",)))]
