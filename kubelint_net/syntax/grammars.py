"""Run a tree-sitter grammar within limits."""

from __future__ import annotations

import re
from time import thread_time

from tree_sitter import Node, Parser

from kubelint_net.syntax import limits
from kubelint_net.syntax.limits import LimitError, too_slow
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import MAX_DEPTH

_LONGEST_TEXT = 500_000
_CHUNK = 512
_OPENER = re.compile(r"[({]|\[(?![\w?])")  # but not the one of a terminal's escape code


def parse_tree(parser: Parser, text: Text, ending: str = "") -> Node:
    """A node's byte offsets are those of its characters in `text`."""
    if len(text) > _LONGEST_TEXT:
        raise LimitError(text[:1], f"it is longer than {_LONGEST_TEXT:,} characters")
    data = (re.sub(r"[^\x01-\x7f]", "x", text.value) + ending).encode("ascii")
    deadline = thread_time() + limits.MAX_PARSING_SECONDS

    def read(offset: int, _: object) -> bytes:
        return data[offset : offset + _CHUNK] if thread_time() < deadline else b""

    try:
        root = parser.parse(read).root_node
    except SystemError as error:  # what the binding makes of Ctrl-C inside `read`
        raise _first_cause(error) from None
    if thread_time() >= deadline:
        raise too_slow(text)
    if root.has_error and _open_brackets(text.value) > MAX_DEPTH:
        raise LimitError(text[:1], f"its brackets are nested more than {MAX_DEPTH} deep")
    return root


def _first_cause(error: BaseException) -> BaseException:
    while error.__cause__:
        error = error.__cause__
    return error


def _open_brackets(content: str) -> int:
    return len(_OPENER.findall(content)) - sum(map(content.count, ")]}"))
