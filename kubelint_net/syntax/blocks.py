"""Files of one statement a line, with blocks in braces: Corefiles and keepalived's config."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.text import Text

_TOKEN = Pattern(r'(?<!\S)[#!].*|\n|"[^"\n]*"|\{[$%][^}\n]{0,200}+\}\S*|[{}]|[^\s{}]+')


class BlockStatement(NamedTuple):
    words: list[Text]
    body: list[BlockStatement]

    @property
    def name(self) -> str:
        return self.words[0].value if self.words else ""

    def find(self, *names: str) -> Iterator[BlockStatement]:
        return (statement for statement in self.body if statement.name in names)


def parse_blocks(text: Text) -> BlockStatement:
    """Tolerant: a brace without a partner is passed over."""
    open_blocks = [BlockStatement([], [])]
    current: BlockStatement | None = None
    for token in text.find_all(_TOKEN):
        body = open_blocks[-1].body
        if token.value == "{" and body:
            open_blocks.append(body[-1])
            current = None
        elif token.value == "}" and len(open_blocks) > 1:
            open_blocks.pop()
            current = None
        elif token.value[0] in "#!\n" or token.value in ("{", "}"):
            current = None
        elif current is None:
            current = BlockStatement([token], [])
            body.append(current)
        else:
            current.words.append(token)
    return open_blocks[0]
