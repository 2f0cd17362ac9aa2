"""A quick look at a script, without parsing it."""

from __future__ import annotations

import re

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

COMMAND_START = r"""(?:[\n;&|({"']|\b(?:then|do|else|if|while|sudo)\b|[)!] )[ \t]*+"""
_COMMENT = Pattern(r"(?m)^[ \t]*+# .*")
_EDGE = Pattern(
    r"(?m)^(?:function +([\w:.-]++)[ ()]*+|([\w:.-]++) *\(\) *)\{? *$|^\} *$"
    r"""|^(\w++)=([^\s(`]+\.sh[}"']*)$"""
)
_WRITES = Pattern(
    r"(?:>(?<![2>=-]>)>?+|tee\b(?: -+\w+)*+)[ \t]*+(?![&=\d]|/dev/|\S{0,99}(?i:log\b|log_?file))"
    r"|(?:sed|yq|perl|awk)\b[^\n|]{0,200}?\s(?:-\w{0,2}i|--in-?place)|sponge"
    r"|(?:jinja2?|j2)\b[^\n|]{0,200}?\s(?:-o|--out)"
)


def makes_files(code: str) -> bool:
    """Whether it may write to a file other than its log, or edit one in place."""
    return bool(_WRITES.search(code))


def code_of(script: Text) -> str:
    return _COMMENT.sub("", script.value)


def words_in(code: str) -> frozenset[str]:
    """Those that may be names of functions."""
    return frozenset(re.findall(r"\w[\w:.-]*", code))


@remembered
def outline(script: Text) -> list[tuple[str, Text]]:
    """By name, the functions and the variables that hold a script's path. The rest comes first.

    What is not laid out in the usual way is left in the rest.
    """
    functions: list[tuple[str, Text]] = []
    rest: list[Text] = []
    opened, end = None, 0
    for edge in _EDGE.finditer(script.value):
        if edge[1] or edge[2]:
            opened = edge
        elif edge[3] and not opened:
            rest.append(script[end : edge.start()])
            functions.append((edge[3], script.group(edge, 4)))
            end = edge.end()
        elif opened and not edge[3]:
            rest.append(script[end : opened.start()])
            functions.append((opened[1] or opened[2], script[opened.end() : edge.start()]))
            opened, end = None, edge.end()
    return [("", Text.join((*rest, script[end:]))), *functions]
