"""Which scripts and other callers are worth following, and in which order."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from operator import itemgetter
from typing import TYPE_CHECKING, TypeVar

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.evaluate.filters import EDITORS
from kubelint_net.expand.carriers import CARRIERS
from kubelint_net.model.sorting import grouped
from kubelint_net.syntax.markers import distinct_words
from kubelint_net.syntax.remembering import all_found, remembered
from kubelint_net.syntax.script_outline import makes_files, outline
from kubelint_net.syntax.text import Text

if TYPE_CHECKING:
    from kubelint_net.expand.expansion import Expansion

T = TypeVar("T")
_NAME_ENDS = str.maketrans(dict.fromkeys("\"'`/;|&()<>{}[]=,:$", " "))
_LAST_NAME = r"""["']?(?:[^\s;|&<>]{0,200}/)?([\w.-]++)(?!/)"""
_ALL_OF_FOLDER = r"""(?<![\w.-])([\w.-]++)"?/\*\.sh"""
_PROFILES = {".bashrc", ".bash_profile", ".profile", ".zshrc", "profile"}
_ENTERED = r"""(?:/|cd "?|pushd "?)([\w-]++)/?["}]*+ *+[\n;&]"""
_SOURCED, _WRITTEN = rf"(?<!\S)(?:source|\.) +{_LAST_NAME}", rf"> *{_LAST_NAME}"


def in_calling_order(files: list[File], expansion: Expansion) -> list[File]:
    """Those that name a tool, edit a tool's file, or may call one that does. Callers come first."""
    parts = dict(_parts(files))
    ordered = [whole for part in _leading(list(parts), expansion) if (whole := parts[part])]
    expansion.leads.update(map(_name, ordered))
    return ordered


def _parts(files: list[File]) -> Iterator[tuple[File, File | None]]:
    """A library's function is a part of its own, by its name: to source one is not to call it.

    Each comes with the file that it stands for, if any.
    """
    sourced = _sourced(files)
    for file in files:
        if _name(file) not in sourced or format_of(file) is not Format.SCRIPT:
            yield file, file
            continue
        (_, rest), *functions = outline(file.text)
        own = [rest]
        for written, body in functions:
            name = written.rpartition(":")[2]
            is_named = file.text.value.count(written) > 1 or any(
                name in names_in(other.text) for other in files if other is not file
            )
            if is_named:
                yield File(f"{file.path}/{name}", body), None
            else:  # a variable may hold its name
                own.append(body)
        yield File(file.path, Text.join(own)), file


def _leading(files: list[File], expansion: Expansion) -> list[File]:
    by_name = grouped(files, _name)
    callers: dict[File, list[File]] = {file: [] for file in files}
    for file in files:
        for name in names_in(file.text) & by_name.keys():
            for called in _meant(by_name[name], file):
                callers[called].append(file)
        for folder in all_found(file.text, _ALL_OF_FOLDER) if file.mentions("/*.sh") else ():
            for called in (f for f in files if posixpath.basename(f.folder) == folder):
                callers[called].append(file)
    for carrier in (each for each in CARRIERS if each.makes_machines and each.program):
        starts = re.compile(rf"(?i)\b{carrier.program}\W{{1,3}}up\b")
        starters = [f for f in files if starts.search(f.text.value) and not carrier.takes(f)]
        for file in filter(carrier.takes, files):
            callers[file] += starters
    generators = _writers(files)
    for name, writers in generators.items():
        users = [file for file in files if name in names_in(file.text) and file not in writers]
        for file in users:
            callers[file] += writers
        for writer in writers:  # its users name it too: "run configure.sh first"
            callers[writer] = [file for file in callers[writer] if file not in users]
    for caller, called in _nameless_calls(files):
        callers[called].append(caller)
    editors = [file for file in files if not names_in(file.text).isdisjoint(EDITORS)]
    named = set().union(*(names_in(file.text) for file in editors)) - by_name.keys()
    inputs = set(
        map(_name, expansion.search(lambda f: _name(f) in named and expansion.is_wanted(f)))
    )
    editing = {f for f in editors if inputs & names_in(f.text) and makes_files(f.text.value)}
    callers |= _given_variables(files)
    wanted = (file for file in files if file in editing or _may_lead_to_a_tool(file, expansion))
    ordered = callers_first(wanted, callers)
    first = [file for writers in generators.values() for file in writers if file in ordered]
    expansion.leads |= inputs
    return callers_first([*first, *ordered], callers)


def _meant(namesakes: list[File], caller: File) -> list[File]:
    """The nearest, and those in a folder that it names. Its own function hides a library's."""
    name = _name(namesakes[0])
    if caller.mentions(f"\n{name}()", f"\n{name} ()", f"\nfunction {name} "):
        return []
    if "." not in name or len(namesakes) == 1:
        return namesakes
    nearness = {each: len(posixpath.commonpath((each.folder, caller.folder))) for each in namesakes}
    best = max((n for each, n in nearness.items() if each is not caller), default=0)
    folders = all_found(caller.text, rf"([\w-]{{1,50}}+)/{re.escape(name)}|{_ENTERED}")
    return [f for f in namesakes if nearness[f] >= best or posixpath.basename(f.folder) in folders]


def leads_to_tool(code: Text, expansion: Expansion) -> bool:
    """Whether a part of a file that is followed names a tool, or something that may."""
    words = set(re.findall(r"[\w.-]+", code.value))
    return (
        not expansion.leads.isdisjoint((*words, *[word.strip(".") for word in words]))
        or _starts_a_carrier(code)
        or expansion.hints.uses_tool(code)
    )


@remembered
def _starts_a_carrier(code: Text) -> bool:
    return any(re.search(each.reached_by, code.value) for each in CARRIERS if each.reached_by)


def _nameless_calls(files: list[File]) -> Iterator[tuple[File, File]]:
    """`make` finds its file by itself: below the caller, in a folder it names, or at the top."""
    for carrier in (each for each in CARRIERS if each.reached_by):
        own = [file for file in files if carrier.takes(file)]
        for caller in files if own else ():
            is_own = carrier.takes(caller)
            may_call = is_own or caller.mentions(carrier.program, carrier.program.upper())
            if may_call and re.search(carrier.reached_by, caller.text.value):
                for file in own:
                    is_below = f"{file.folder}/".startswith(f"{caller.folder}/".lstrip("/"))
                    is_named = posixpath.basename(file.folder) in names_in(caller.text)
                    if is_below or is_named or not (is_own or file.folder):
                        yield caller, file


def _given_variables(files: list[File]) -> dict[File, list[File]]:
    """The files of a carrier that selects its own come after those that may set its variables."""
    callers: dict[File, list[File]] = {}
    for carrier in (each for each in CARRIERS if each.selects):
        own = dict.fromkeys(filter(carrier.takes, files))
        others = (file for file in files if file not in own and file.mentions(*carrier.programs))
        setting = [file for file in others if file.mentions("-var", "_VAR_", "vars")]
        callers |= {file: [*setting] for file in own}
    return callers


def called_by(callers: list[File], files: list[File], expansion: Expansion) -> list[File]:
    """Those of `files` that the callers name, or that such a one names. Callers come first."""
    own = set(map(_name, files))
    names = set().union(*expansion.search(lambda f: names_in(f.text) & own, callers).values())
    called = []
    for file in files:
        if _name(file) in names:
            called.append(file)
            names |= names_in(file.text)
    return called


def _writers(files: list[File]) -> dict[str, list[File]]:
    """By the name of a file that some script sources, those that make it."""
    sourced = _sourced(files) - _PROFILES
    made = [(name, f) for f in files for name in sorted(all_found(f.text, _WRITTEN) & sourced)]
    return {name: [f for _, f in pairs] for name, pairs in grouped(made, itemgetter(0)).items()}


def _sourced(files: list[File]) -> set[str]:
    return {name for file in files for name in all_found(file.text, _SOURCED)}


def _may_lead_to_a_tool(file: File, expansion: Expansion) -> bool:
    for carrier in CARRIERS:
        if (carrier.makes_machines or carrier.selects) and carrier.takes(file):
            return carrier.makes_machines or carrier.function("matters")(file, expansion)
    return expansion.hints.uses_tool(file.text)


def _name(file: File) -> str:
    return file.path.rpartition("/")[2]


@remembered
def names_in(text: Text) -> frozenset[str]:
    """The words that may be names of files or programs."""
    return frozenset(distinct_words(text.value).translate(_NAME_ENDS).split())


def callers_first(wanted: Iterable[T], callers: Mapping[T, list[T]]) -> list[T]:
    """These, and all that call them."""
    ordered: dict[T, None] = {}
    for first in wanted:
        pending, seen = [(first, iter(callers[first]))], {first}
        while pending and first not in ordered:
            rest = pending[-1][1]
            caller = next((each for each in rest if each not in seen and each not in ordered), None)
            if caller is None:
                ordered[pending.pop()[0]] = None
            else:
                seen.add(caller)
                pending.append((caller, iter(callers[caller])))
    return list(ordered)
