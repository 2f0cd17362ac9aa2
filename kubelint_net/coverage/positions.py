"""The names that a value stands under, in any syntax that has names and values.

Nothing is parsed, so templates and unknown languages have names too. It goes by what nearly
all of them share: `name = value`, brackets, indentation and section headers.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from functools import cached_property
from itertools import islice, takewhile
from typing import NamedTuple

from kubelint_net.model.location import Location
from kubelint_net.model.pattern import Pattern

_TOKEN = Pattern(
    r"""(?<![\w.$/-])(?:--?(?P<flag>[A-Za-z][\w-]*+)(?:=|\s+(?=["']?\d))"""
    r"""|(?P<key>[A-Za-z_][\w./-]*+)\\?["'\]]{0,2}\s*+(?:=>|[:?+|]{0,2}=(?!=)|:(?![:/\w])))"""
    r"|(?P<open>[{\[(])|(?P<close>[}\])])"
)
_COMMENT = Pattern(r"^\s*(?:#|//|;|/?\*|\{#|<!--|-- )|\s(?:#|//)(?![{!])")
_SECTION = Pattern(r"\[+([\w.:\"' -]+)\]+\s*(?:[#;].*)?$|---")
_TITLE = Pattern(r"""[\s-]*"?(?:name|hostname|role|key|range_name)"?\s*[:=]\s*["']?([\w./-]+)""")
# As in a hosts file or an inventory, where the name follows the address.
_HOST_LINE = Pattern(r"\s*\S+\s+(?:hostname=)?([A-Za-z][\w.-]*+)(?!=)")
_KIND = Pattern(r"""kind:\s*["']?(\w+)""")
_KEYWORDS = frozenset(("variable", "resource", "export", "do", "then", "in", "local", "const"))
# They hold a value for the name above or beside them.
_HOLDERS = ("default", "value")
_FARTHEST_ON_LINE, _DEEPEST, _LONGEST_ITEM = 2_000, 30, 12


class Position(NamedTuple):
    """`names` go from the outermost. `blocks` has the line that opens the block of each.

    `titles` are what the blocks around the value are called, and `line` is its own. `kind` is that
    of the Kubernetes object that it is in.
    """

    names: tuple[str, ...]
    blocks: tuple[int, ...]
    titles: tuple[str, ...]
    line: str
    kind: str

    @property
    def key(self) -> str:
        return ".".join(self.names) or "*"


class Positions:
    def __init__(self, content: str) -> None:
        self._lines = content.split("\n")
        self._parents: dict[tuple[int, int], int | None] = {}
        self._kinds: dict[int, str] = {}

    def of(self, at: Location) -> Position | None:
        """None in a comment."""
        index, line = at.line - 1, self._lines[at.line - 1]
        start = max(at.column - 1 - _FARTHEST_ON_LINE, 0)
        before = line[start : at.column - 1]
        if _COMMENT.search(before):
            return None
        header, section = self._section(index)
        names = [(section, -1)] if section else []
        titles: list[str] = []
        block = header
        chain = self._chain(index)
        for each, below in zip(chain, [*chain[1:], None], strict=True):
            text = before if below is None else self._lines[each]
            block = each if _is_item(text) else block
            if below is not None and _is_item(text) and _is_beside(self._lines[below], text):
                continue
            own = _open_names(text) or ([] if below is None else _words(text))
            if title := self._title(block) if block >= 0 else "":
                titles.append(title)
            if own and own[-1] in _HOLDERS:
                own[-1:] = [title] if title and own[-1] == "value" else []
            names += ((name, block) for name in own)
            block = each
        if not before.strip() and (host := _HOST_LINE.match(line)):
            names.append((host[1], block))
        return Position(
            tuple(name for name, _ in names),
            tuple(block for _, block in names),
            tuple(dict.fromkeys(titles)),
            line[start : at.column + 200],
            self._kind(header),
        )

    def _kind(self, header: int) -> str:
        if header not in self._kinds:
            lines = islice(self._lines, header + 1, None)
            document = takewhile(lambda line: not line.startswith("---"), lines)
            kinds = (kind[1] for line in document if (kind := _KIND.match(line)))
            self._kinds[header] = next(kinds, "")
        return self._kinds[header]

    def _chain(self, index: int) -> list[int]:
        """The line, after those that it stands under."""
        chain = [index]
        while len(chain) < _DEEPEST and (parent := self._parent(chain[-1])) is not None:
            chain.append(parent)
        return chain[::-1]

    def _parent(self, index: int) -> int | None:
        """An item stands under its key even if it is not indented, and the rest of it under it."""
        depth, passed, parent = _depth(self._lines[index]), [], None
        for above in range(index - 1, -1, -1) if depth else ():
            if (above, depth) in self._parents:
                parent = self._parents[above, depth]
                break
            passed.append(above)
            line = self._lines[above]
            if line.strip() and _depth(line) < depth and not _is_aside(line):
                parent = above
                break
        self._parents.update(((each, depth), parent) for each in passed)
        return parent

    def _title(self, opener: int) -> str:
        """The `name:` among the first lines of a block."""
        depth = _depth(self._lines[opener])
        first = opener if _is_item(self._lines[opener]) else opener + 1
        lines = self._lines[first : opener + _LONGEST_ITEM]
        for number, line in enumerate(lines, first):
            if number != opener and line.strip() and _depth(line) <= depth:
                break
            if (title := _TITLE.match(line)) and (
                number == opener or self._parent(number) == opener
            ):
                return title[1]
        return ""

    @cached_property
    def _sections(self) -> list[tuple[int, str]]:
        starts = ((i, line) for i, line in enumerate(self._lines) if line[:1] in ("[", "-"))
        headers = ((index, _SECTION.match(line)) for index, line in starts)
        return [(-1, ""), *((i, header[1] or "") for i, header in headers if header)]

    def _section(self, index: int) -> tuple[int, str]:
        return self._sections[bisect_right(self._sections, index, key=lambda each: each[0]) - 1]


def _depth(line: str) -> int:
    indent = len(line) - len(line.lstrip(" \t"))
    return indent + line.startswith("- ", indent)


def _is_item(line: str) -> bool:
    return line.lstrip().startswith("- ")


def _is_beside(line: str, item: str) -> bool:
    """Whether a line is a further key of an item, and does not stand under its first."""
    return not _is_item(line) and _depth(line) <= len(item) - len(item.lstrip(" \t-"))


def _is_aside(line: str) -> bool:
    """Comments and a template's statements are often not indented with their neighbours."""
    return line.lstrip().startswith(("#", "//", "{%", "{{", "%{", "<%"))


def _open_names(text: str) -> list[str]:
    """The last name within each bracket that is still open."""
    stack = [""]
    for token in _TOKEN.finditer(text[:_FARTHEST_ON_LINE]):
        if token["open"]:
            stack.append("")
        elif not token["close"]:
            stack[-1] = token["flag"] or token["key"]
        elif len(stack) > 1:
            stack.pop()
    return list(dict.fromkeys(filter(None, stack)))


def _words(text: str) -> list[str]:
    """A block that has a header in place of a key: `resource "type" "name" {`."""
    words = re.findall(r"[A-Za-z_][\w.-]*", text.partition("|")[0][:200])
    return [word for word in words if word not in _KEYWORDS][:3]
