"""Run a tree-sitter grammar within limits."""

from __future__ import annotations

import re

from tree_sitter import Node, Parser

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax import limits
from kubelint_net.syntax.limits import LimitError, too_many_steps
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import MAX_DEPTH

_LONGEST_TEXT = 500_000
_CHUNK = 512
# The lexer may read a text again and again, and the parser reports after a hundred of its moves.
_STEPS_OF_A_CHUNK, _STEPS_OF_A_REPORT = 3, 20
_OPENER = Pattern(r"[({]|\[(?![\w?])")  # but not the one of a terminal's escape code


def parse_tree(parser: Parser, text: Text, ending: str = "") -> Node:
    """A node's byte offsets are those of its characters in `text`."""
    if len(text) > _LONGEST_TEXT:
        raise LimitError(text[:1], f"it is longer than {_LONGEST_TEXT:,} characters")
    data = (re.sub(r"[^\x01-\x7f]", "x", text.value) + ending).encode("ascii")
    left = limits.MAX_PARSING_STEPS

    def read(offset: int, _: object) -> bytes:
        nonlocal left
        left -= _STEPS_OF_A_CHUNK
        return data[offset : offset + _CHUNK] if left > 0 else b""

    def report(*_: object) -> bool:
        nonlocal left
        left -= _STEPS_OF_A_REPORT
        return False  # the text ends instead, which leaves the parser ready for the next

    try:
        root = parser.parse(read, progress_callback=report).root_node
    except SystemError as error:  # what the binding makes of Ctrl-C inside a callback
        raise _first_cause(error) from None
    finally:
        parser.reset()  # or an interrupted parse would go on in the next text
    if left <= 0:
        raise too_many_steps(text)
    if root.has_error and _open_brackets(text.value) > MAX_DEPTH:
        raise LimitError(text[:1], f"its brackets are nested more than {MAX_DEPTH} deep")
    return root


def _first_cause(error: BaseException) -> BaseException:
    while error.__cause__:
        error = error.__cause__
    return error


def _open_brackets(content: str) -> int:
    return len(_OPENER.findall(content)) - sum(map(content.count, ")]}"))
