"""What stands for output under a condition that cannot be decided."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.evaluate.gotemplate.data import joined
from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.tree import Document

_HEAD = Pattern(r""" *(?:-(?= |$)|[\w"'./-]+:(?= |$))?""")
_LONE_GAP = Pattern(rf"(?m)^( *){HOLE}+ *$")


def one_of(outputs: list[Text], unknown: Text) -> Text:
    """Of lines, the outermost keys of all stay, with unknown values. So YAML keeps its shape."""
    if len({output.value for output in outputs}) == 1:
        return outputs[0]
    if not any("\n" in output.value for output in outputs):
        return unknown
    parts = [output.split("\n") for output in outputs if output.value.strip()]
    if not parts:
        return outputs[0]
    # What stands before the first line feed goes on a line that has begun.
    begun = [each[0] for each in parts if each[0].value.strip()]
    opening = _head(begun[0], unknown) if begun else parts[0][0]
    lines = {opening.value: opening}
    for each in parts:
        for line in _outermost(each[1:]):
            lines.setdefault(_head(line, unknown).value, _head(line, unknown))
    last = parts[0][-1]
    return joined([*lines.values(), *([] if last.value.strip() else [last])], "\n", unknown[:0])


def _outermost(lines: list[Text]) -> Iterator[Text]:
    least = None
    for line in lines:
        content = line.value.lstrip()
        depth = len(line) - len(content), content.startswith("- ")
        if content and not content.startswith("#") and (least is None or depth <= least):
            least = depth
            yield line


def _head(line: Text, unknown: Text) -> Text:
    if line.value.rstrip() == "---":
        return line
    head = line.find(_HEAD) or line[:0]
    return Text.join((head, head.standing_for(" " if head.value.strip() else ""), unknown))


def as_document(rendered: Text) -> Document:
    """A gap that is a line by itself may be any keys, unless it is all that a key holds."""
    source, is_open = rendered.value, False

    def blanked(line: re.Match[str]) -> str:
        nonlocal is_open
        before = source[max(line.start() - 500, 0) : line.start()].rstrip().rpartition("\n")[2]
        after = source[line.end() : line.end() + 500].lstrip("\n")
        is_first = before.endswith(":") and not before.startswith(line[1])
        if is_first and not after.startswith(line[1]):
            return line[0]
        is_open = True
        return " " * len(line[0])

    masked = rendered.masked(_LONE_GAP.sub(blanked, source))
    return Document(masked, is_open)
