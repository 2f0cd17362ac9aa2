"""What stands for output that is not known, so that the lines around it can still be read.

Lines that may not be there are left between the tags of an `if`, and a gap that may be several
lines is left as a tag. `syntax.templates` takes those up, for any format.
"""

from __future__ import annotations

import re

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import HOLE, Text

_LINE_END = Pattern(r"(?<!\\)\n")  # a backslash continues the line
_LONE_GAP = Pattern(rf"(?m)^([ \t]*+){HOLE}++[ \t]*+$")


def take_last_line(pieces: list[Text]) -> list[Text]:
    """Remove the line that has begun from the output, and give it."""
    line: list[Text] = []
    while pieces:
        piece = pieces.pop()
        ends = [found.end() for found in _LINE_END.finditer(piece.value)]
        if ends:
            pieces.append(piece[: ends[-1]])
            return [piece[ends[-1] :], *reversed(line)]
        line.append(piece)
    return line[::-1]


def one_of(begun: Text, outputs: list[Text], doubt: Text) -> Text:
    """Each of the outputs starts with the line that had `begun`."""
    if len({each.value for each in outputs}) == 1:
        return outputs[0]
    filled = [each for each in outputs if each.value.strip() != begun.value.strip()]
    if not filled:
        return max(outputs, key=len)
    if not any(_LINE_END.search(each.value) for each in filled):
        return _within_line(begun, filled, doubt)
    pieces: list[Text] = []
    if begun.value.strip():
        ends = [_first_line_end(each) for each in filled]
        firsts = [each[:end] for each, end in zip(filled, ends, strict=True)]
        pieces += (_within_line(begun, firsts, doubt), doubt.standing_for("\n"))
        filled = [each[end + 1 :] for each, end in zip(filled, ends, strict=True)]
    for index, each in enumerate(filled):
        tag = "{% else %}\n" if index else f"{{% if unknown{HOLE} %}}\n"
        lines = each[: len(each.value.rstrip())]
        pieces += (doubt.standing_for(tag), lines, doubt.standing_for("\n"))
    last = filled[0]
    margin = last[last.value.rfind("\n") + 1 :]
    pieces.append(doubt.standing_for("{% endif %}\n"))
    return Text.join(pieces if margin.value.strip() else [*pieces, margin])


def _first_line_end(text: Text) -> int:
    found = _LINE_END.search(text.value)
    return found.start() if found else len(text)


def _within_line(begun: Text, outputs: list[Text], doubt: Text) -> Text:
    """Blanks that all have at their ends keep the words whole, and backslashes the line."""
    added = [each.value[len(begun) :] for each in outputs if each.value[len(begun) :].strip()]
    if not added:
        return begun
    before = " " * all(each[0].isspace() for each in added)
    before = "\n" if begun.value.endswith("\\") and added[0][0] == "\n" else before
    after = " " * all(each[-1].isspace() for each in added)
    after = " \\" if all(each[-1] == "\\" for each in added) else after
    return Text.join((begun, doubt.standing_for(before), doubt, doubt.standing_for(after)))


def with_open_lines(rendered: Text) -> Text:
    """A gap that is a line by itself may be any keys, unless it is all that a key holds."""
    source = rendered.value

    def as_tag(line: re.Match[str]) -> Text:
        before = source[max(line.start() - 500, 0) : line.start()].rstrip().rpartition("\n")[2]
        after = source[line.end() : line.end() + 500].lstrip("\n")
        is_first = before.endswith(":") and not before.startswith(line[1])
        if before.endswith("\\") or (is_first and not after.startswith(line[1])):
            return rendered.group(line)
        hole = rendered[line.end(1) : line.end()]
        return Text.join((rendered.group(line, 1), hole.standing_for(f"{{{{ {HOLE} }}}}")))

    is_one_line = "\n" not in source.strip()
    return rendered if is_one_line or HOLE not in source else rendered.replace(_LONE_GAP, as_tag)
