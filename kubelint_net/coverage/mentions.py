"""The addresses that stand in a text, whatever its syntax. They need not be valid."""

from __future__ import annotations

from collections.abc import Iterator

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text

# Both start with a literal, which makes the search of a whole project quick.
_IPV4_TAIL = Pattern(r"\.\d{1,4}\.\d{1,4}(?:\.\d{1,4}(?:/\d{1,3})?|/\d{1,3})(?![\w]|\.\w)")
_IPV6_TAIL = Pattern(r"::[0-9a-fA-F:]{0,39}(?:/\d{1,3})?(?![\w:.])")
_IPV4_HEAD = Pattern(r"(?<![\w.])\d{1,4}$")
_IPV6_HEAD = Pattern(
    r"(?<![\w:])(?:[fF][cdCD]|[23][0-9a-fA-F])[0-9a-fA-F]{2}(?::[0-9a-fA-F]{1,4})*$"
)
_DASH = Pattern(r" ?- ?")
# Wildcards, loopback, link-local and netmasks, and the blocks that documentation uses.
NOBODYS_ADDRESS = Pattern(
    r"0\.|127\.|169\.254\.|2[2-5]\d\.|192\.0\.2\.|198\.51\.100\.|203\.0\.113\.|1\.2\.3\.4|(?i:2001:db8)"
)
_LONGEST_HEAD = 40


@remembered
def addresses_in(text: Text) -> list[Text]:
    """Each address, range, or `first-last`."""
    content = text.value
    spans: list[tuple[int, int]] = []
    found = (*_spans(content, _IPV4_HEAD, _IPV4_TAIL), *_spans(content, _IPV6_HEAD, _IPV6_TAIL))
    for start, end in sorted(found):
        if spans and _DASH.fullmatch(content, spans[-1][1], start):
            start = spans.pop()[0]
        spans.append((start, end))
    return [text[start:end] for start, end in spans]


def _spans(content: str, head: Pattern, tail: Pattern) -> Iterator[tuple[int, int]]:
    for end in tail.finditer(content):
        if start := head.search(content, max(end.start() - _LONGEST_HEAD, 0), end.start()):
            yield start.start(), end.end()
