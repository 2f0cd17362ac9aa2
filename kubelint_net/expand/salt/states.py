"""The states in a file that has been rendered."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.evaluate.data_files import table_in
from kubelint_net.evaluate.structures import Key
from kubelint_net.evaluate.values import Value
from kubelint_net.model.branches import Branch
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_TOP_KEY = Pattern(r"(?m)^(?!\{% |- )[^\s#]")
_TAG_OR_ITEM = Pattern(r"""(?m)^(?:\{% (if|else|endif)\b| *- +(?:\w+: *)?["']?([\w./-]+))""")


class State(NamedTuple):
    """`function` is as in `file.managed`. An `include` has only a name."""

    function: str
    name: Text
    arguments: dict[str, Value]
    branches: tuple[Branch, ...]


def states_in(rendered: Text) -> Iterator[State]:
    """Each ID is parsed alone, so that one under an undecided `if` is a variant and not a gap."""
    starts = [found.start() for found in _TOP_KEY.finditer(rendered.value)]
    branches: list[Branch] = []
    for start, end in zip([0, *starts], [*starts, len(rendered)], strict=True):
        block = rendered[start:end]
        lines = block.value.split("\n")
        while lines and (not lines[-1].strip() or lines[-1].lstrip().startswith(("#", "{% "))):
            lines.pop()
        table = table_in(block[: len("\n".join(lines)) + 1]) if lines else None
        for name, body in (table or {}).items():
            if isinstance(name, Key):
                yield from _states(name.text, body, tuple(branches))
        for tag in _TAG_OR_ITEM.finditer(block.value):
            if tag[2]:
                if block.value.startswith("include:"):
                    yield State("include", block.group(tag, 2), {}, tuple(branches))
            elif tag[1] == "if":
                branches.append(Branch(str(block.group(tag).at[:3])))
            elif branches:
                last = branches.pop()
                branches += [last.negated] if tag[1] == "else" else []


def _states(identity: Text, body: Value, branches: tuple[Branch, ...]) -> Iterator[State]:
    declared = {body.value: None} if isinstance(body, Text) else body
    for function, given in declared.items() if isinstance(declared, dict) else ():
        items = given if isinstance(given, list) else []
        arguments = {k: v for each in items if isinstance(each, dict) for k, v in each.items()}
        words = [each.value for each in items if isinstance(each, Text)]
        whole = function if "." in function else ".".join([function, *words[:1]])
        names = arguments.get("names") or [arguments.get("name", identity)]
        for name in names if isinstance(names, list) else ():
            if isinstance(name, Text):
                yield State(whole, name, arguments, branches)
