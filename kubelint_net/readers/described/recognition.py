"""Find what a described tool is given, in a file, a command or a resource."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.artifacts.command import Command
from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.resource import Resource
from kubelint_net.model.pattern import Pattern
from kubelint_net.readers.described.arguments import as_tree, flag_entries, parse_arguments
from kubelint_net.readers.described.description import Description, load_description, names
from kubelint_net.readers.described.found import Found
from kubelint_net.readers.described.inputs import ResourceInputs, TreeInputs
from kubelint_net.readers.described.interpreter import interpret
from kubelint_net.readers.framework.documents import documents, group_of, objects
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.shared.programs import unwrapped
from kubelint_net.syntax.launchers import program_name
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

_KEY = r"(?=.*(?:^[ -]*{0}\b|[{{,] *{0}:))"  # first on its line, or in braces


def read_file(file: File, reading: Reading) -> None:
    description = load_description(reading.reader.description)
    if any(sign in file.text.value for sign in description.names("recognise.not-beside")):
        return
    for root in _documents(description, file, reading):
        takes_others = description.data.get("hands.documents").boolean
        beside = _documents(description.runs, file, reading) if takes_others else ()
        read_tree(root, description, file, reading, tuple(beside))


def read_command(command: Command, reading: Reading) -> None:
    """Its program is `$0`, its bare words `$1` and so on or `$@`, and its environment `$NAME`."""
    description = load_description(reading.reader.description)
    words = unwrapped(command.words)
    flags = parse_arguments(words[1:], words[0], description)
    if "help" in flags or "h" in flags:
        return
    entries: dict[str, list[Text]] = {f"${k}": [v] for k, v in command.environment.items()}
    entries |= flag_entries(flags, description)
    entries["$0"] = [words[0].standing_for(program_name(words[0]))]
    entries["$@"] = [word for word in words[1:] if word in flags.positional or word.has_hole]
    root = as_tree(words[0], entries, is_open=not (flags.complete and command.complete))
    read_tree(root, description, command.file, reading)


def read_resource(resource: Resource, reading: Reading) -> None:
    description = load_description(reading.reader.description)
    root, file = resource.arguments, resource.file
    inputs = ResourceInputs(
        description=description, anchor=root.anchor, root=root, stack=resource.stack
    )
    if inputs.holds(description.data["recognise"]["when"]):
        out = reading.part(file)
        out.part.path = file.origin.entry  # its module may be called by several roots
        reading.declared[resource] = out.part
        interpret(inputs, Found(out))


def read_tree(
    root: Node,
    description: Description,
    file: File,
    reading: Reading,
    beside: tuple[Node, ...] = (),
) -> None:
    inputs = TreeInputs(description=description, anchor=root.anchor, root=root, beside=beside)
    if inputs.holds(description.data["recognise"]["when"]):
        interpret(inputs, Found(reading.part(file), file=file))


def _documents(description: Description, file: File, reading: Reading) -> Iterator[Node]:
    """Objects by their API group and kind. Other documents by keys, which a damaged one shows."""
    if kinds := description.names("recognise.kind"):
        groups = description.names("recognise.api-group")
        found = objects(file, reading, *kinds, markers=tuple(groups or kinds))
        return (each for each in found if group_of(each) in (groups or [""]))
    listed = description.data.get("recognise.keys")
    sets = [names(each) for each in listed if list(each)] or [names(listed)]
    signs = ("".join(_KEY.format(re.escape(key)) for key in keys) for keys in sets)
    shows_keys = Pattern(rf"(?ms)\A(?:{'|'.join(signs)})")
    return documents(file, reading, shows_keys.pattern, shows_keys)
