"""The statements of a shell script. Their words are as written, with quotes and expansions."""

from __future__ import annotations

from typing import NamedTuple, cast

from kubelint_net.model.record import Record
from kubelint_net.syntax.text import Text


class Assignment(NamedTuple):
    """`items` are those of `name=(a b)`, and `subscript` that of `name[i]=a`."""

    name: Text
    value: Text
    items: tuple[Text, ...] | None = None
    subscript: Text | None = None
    appends: bool = False


class Redirect(NamedTuple):
    """`operator` is `<`, `>`, `>>` or `<<<`, or `<<` and `<<'` with the heredoc as `target`."""

    operator: str
    target: Text


class Statement(Record):
    """Its `redirects` are found after it, so they are no field."""

    redirects = cast(tuple[Redirect, ...], ())


class Simple(Statement):
    """It is `doubtful` if the parser stumbled in it, or a template may change it.

    `assignments` stand before the words, or after `export`, `local` and their like. `lost_flag`
    starts the next command, and was meant to continue this one.
    """

    words: list[Text]
    assignments: list[Assignment]
    doubtful: bool = False
    lost_flag: Text | None = None


class Test(Statement):
    """`[ ]`, `[[ ]]` or `(( ))`, with its brackets."""

    written: Text


class Pipeline(Statement):
    stages: list[Statement]


class Negated(Statement):
    body: Statement


class Chain(Statement):
    """`a && b || c`. Each of `rest` runs if the status so far is the one beside it."""

    first: Statement
    rest: list[tuple[bool, Statement]]


class Block(Statement):
    body: list[Statement]
    is_subshell: bool = False


class Unparsed(Statement):
    """What the parser saved of damaged text. Any of it may be under a condition."""

    place: Text
    body: list[Statement]


class If(Statement):
    condition: Statement
    then: Statement
    otherwise: Statement | None


class Case(Statement):
    word: Text
    arms: list[tuple[list[Text], Statement]]


class For(Statement):
    """With no `words`, it takes the script's arguments."""

    name: Text
    words: list[Text] | None
    body: Statement


class While(Statement):
    """Also `until` and the counting `for`, whose `step` follows each round. Some `sleep`."""

    condition: Statement
    body: Statement
    step: Statement | None = None
    sleeps: bool = False


class Function(Statement):
    name: Text
    body: Statement
    written: Text
