"""Put a unit together with its drop-ins."""

from __future__ import annotations

import re

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.unit import ServiceSection
from kubelint_net.expand.expansion import Expansion
from kubelint_net.expand.locating import locate
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import Problem, problem
from kubelint_net.syntax.templates import mask_templates
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.units import Directive, parse_unit, quoting_problem

# The environment files that an empty `EnvironmentFile=` takes off the list.
DROPPED_FILES = "-EnvironmentFile"

_IN_FOLDER = Pattern(r"([\w@.-]+)\.service\.d/[^/]+$")


def is_drop_in(file: File) -> bool:
    is_whole = file.mentions("[Unit]") and file.mentions("ExecStart=")
    return bool(_IN_FOLDER.search(file.path)) or not (file.name.endswith(".service") or is_whole)


def assemble(file: File, expansion: Expansion) -> ServiceSection:
    """The unit that this file is a piece of. Each node's drop-ins make a unit of their own."""
    name, files, workspace = file.name.removesuffix(".service"), [file], expansion.workspace
    if is_drop_in(file):
        in_folder = _IN_FOLDER.search(file.path)
        name = in_folder[1] if in_folder else expansion.hints.unit_of(file)
        if ".service.d" in file.folder:
            beside = map(workspace.open, workspace.below(file.folder))
            files = [
                f for f in beside if f and f.folder == file.folder and f.name.endswith(".conf")
            ]
        mains = locate(workspace, file, f"{name}.service")
        files = [*mains, *files] if len(mains) == 1 else files
    lacks_main = ".service.d" in file.folder and all(f.folder == file.folder for f in files)
    return _merge(name, files, has_packaged_start=lacks_main)


def _merge(name: str, files: list[File], *, has_packaged_start: bool) -> ServiceSection:
    directives: dict[str, list[Directive]] = {}
    problems: list[Problem] = []
    complete, has_start = True, has_packaged_start
    for file in files:
        unit = parse_unit(_without_templates(file.text))
        is_template = file.is_template or file.mentions("{%", "{{ if", "{{if", "{{- ")
        problems += () if is_template else unit.problems
        complete &= unit.complete
        for directive in unit.directives:
            key = directive.name.value
            if key in ("Environment", "ExecStart") and (mistake := quoting_problem(directive)):
                problems.append(mistake)
                directive = directive._replace(value=_program_only(directive))
            if key == "ExecStart" and directive.value and has_start and not is_template:
                problems.append(_second_start(directive))
            has_start = bool(directive.value) if key == "ExecStart" else has_start
            if key == "EnvironmentFile" and not directive.value:
                directives.setdefault(DROPPED_FILES, []).extend(directives.get(key, ()))
            directives[key] = [*directives.get(key, ()), directive] if directive.value else []
    if any(each.value.value == "oneshot" for each in directives.get("Type", ())):
        problems = [each for each in problems if each.rule != "invalid-value"]
    return ServiceSection(name, files, directives, problems, complete)


def _without_templates(text: Text) -> Text:
    """What stands under a template's condition is unknown; line ends keep their backslash."""
    document = mask_templates(text, shell=True)
    value = document.text.value
    for start, end in document.conditional:
        hidden = re.sub(
            r"(?<![\w.])(?:-[^\s\\\"']+|(?<==)[^\s\\\"']+)",
            lambda m: HOLE * len(m[0]),
            value[start:end],
        )
        value = value[:start] + hidden + value[end:]
    # A line that held only a template's tag is not there once it is rendered.
    lines = zip(text.value.split("\n"), value.split("\n"), strict=False)
    kept = (f"#{new[1:]}" if old.strip() and not new.strip() else new for old, new in lines)
    return (
        document.text.masked("\n".join(kept))
        if value.count("\n") == text.value.count("\n")
        else document.text
    )


def _program_only(directive: Directive) -> Text:
    """After a quoting mistake, keep just enough to know whose unit it is."""
    value = directive.value
    program = value.find(r"^[\w/@.-]+(?: |$)") if directive.name.value == "ExecStart" else None
    return Text.join((program or value[:0], value.as_hole()))


def _second_start(directive: Directive) -> Problem:
    message = "this is a second ExecStart=, so systemd refuses the unit"
    advice = "put an empty `ExecStart=` before it, to replace the first"
    return problem("invalid-value", directive.name.at, message, advice)
