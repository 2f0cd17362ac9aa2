"""A command's arguments as a tree, so that one kind of path serves for keys and flags."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy

from kubelint_net.model.sorting import grouped
from kubelint_net.readers.described.description import Description
from kubelint_net.readers.described.inputs import TreeInputs
from kubelint_net.syntax import tree
from kubelint_net.syntax.flags import Dialect, Flag, Flags, parse_flags
from kubelint_net.syntax.text import Text


def parse_arguments(words: list[Text], anchor: Text, description: Description) -> Flags:
    form = description.data["flags"]
    dialect = Dialect(
        description.name,
        one_dash=True,
        switches=frozenset(description.names("flags.switches")),
        passed_on=frozenset(description.names("flags.passed-on")),
        aliases=tuple((short.value, long.string) for short, long in form["aliases"].items()),
    )
    return parse_flags(words, dialect, anchor, positional=True)


def flag_entries(flags: Flags, description: Description) -> dict[str, list[Text]]:
    """Of a repeated flag the last counts, unless it is a list. Bare words are `$1`, `$2`."""
    lists = description.names("flags.lists")
    entries = {
        name: [flag.value for flag in (same if name in lists else same[-1:])]
        for name, same in grouped(flags.flags, lambda flag: flag.name).items()
    }
    return entries | {f"${place}": [word] for place, word in enumerate(flags.positional, 1)}


def as_tree(
    anchor: Text, entries: Mapping[str, Iterable[Text] | tree.Node], *, is_open: bool
) -> tree.Mapping:
    """If it `is_open`, what it lacks is unknown."""
    document = tree.Document(anchor, is_open)
    root = tree.Mapping(document, 0)
    root.key = tree.Scalar(document, 0, len(anchor), anchor.value)
    for name, value in entries.items():
        if not isinstance(value, tree.Node):
            texts, value = value, tree.Sequence(document, 0)
            value.children = [*map(tree.Scalar.of, texts)]
        # A copy, since it is given its key, and a parsed tree is shared.
        root.put(tree.Scalar(document, 0, len(anchor), name), copy(value))
    return root


def as_flags(inputs: TreeInputs) -> Flags:
    """For the hook of a tool that takes its keys and its flags alike."""
    names = [key.value for key, _ in inputs.root.items()]
    flags = (Flag(name, text, text) for name in names for text in inputs.texts([f"'{name}'"]))
    return Flags(inputs.anchor, flags, complete=not inputs.root.document.is_open)
