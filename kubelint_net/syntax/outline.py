"""One spelling of YAML and JSON, so that a pattern can tell what a text is without parsing it."""

from __future__ import annotations

import re
from operator import itemgetter

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

_LONGEST, _DEEPEST = 2**20, 20
_SEPARATOR = Pattern(r"(?m)(---)(?<=^---)(?=\s|$) *")
_FIRST_CODE = Pattern(r"(?m)^([ \t]*+)[^\s#]")
_FLOW_START = Pattern(r"""\s*+(?:\{(?![{%#])|\[\s*+\{)""")
# A string, a comment or a template's tag, which stay; or else punctuation.
_FLOW_TOKEN = Pattern(
    r"""("(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'|(?<!\S)#.*|\{\{(?:[^{}]*+\}\})?)|([{}\[\],])\s*+"""
)
_QUOTED_WORD = Pattern(r"""(["'])([\w./+:-]++)\1""")
# One that is not yet as it should be.
_KEY = Pattern(
    r"(\n[ \t-]*+[\w./+-]++)(?!: [^ \t&!]|:\n)[ \t]*+[:：][ \t]*+(?:(?:&|!!)\w++[ \t]++)*+"
)


@remembered
def outline(text: Text) -> str:
    """Block style from the first column, as `key: value` with bare words. Any text has one.

    It keeps no places, and is no valid YAML.
    """
    content = text.value[:_LONGEST].replace("\ufeff", "").replace("\r\n", "\n")
    blocks = "".join(map(_as_block, _SEPARATOR.split(content)))
    bare = _QUOTED_WORD.sub(itemgetter(2), blocks)
    return _KEY.sub("{0[1]}: ".format, f"\n{bare}")[1:].replace(": \n", ":\n")


def _as_block(document: str) -> str:
    first = _FIRST_CODE.search(document)
    if first and _FLOW_START.match(document, first.start()):
        return _unfolded(document) + "\n"
    return re.sub(rf"(?m)^ {{1,{len(first[1])}}}", "", document) if first and first[1] else document


def _unfolded(flow: str) -> str:
    opened: list[str] = []

    def line_break(token: re.Match[str]) -> str:
        if token[1]:
            return token[1]
        if token[2] in "}]":
            del opened[-1:]
            return ""
        if token[2] != ",":
            opened.append("- " if token[2] == "[" else "")
        return "\n" + "  " * min(len(opened) - 1, _DEEPEST) + "".join(opened[-1:])

    return _FLOW_TOKEN.sub(line_break, flow)
