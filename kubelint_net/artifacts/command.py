from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.unit import Unit
from kubelint_net.model.record import Record, field
from kubelint_net.model.violation import Problem
from kubelint_net.syntax.text import Text


class Command(Record):
    """A program that would be started. `file` is where it is written, and has its origin.

    `input` is the file of the project that `stdin` is, and `piped` are the words of the command
    that `stdin` comes from. Unless it is `complete`, it may have more words. `problems` are
    mistakes in its carrier, which matter only if it is a cluster's command.
    """

    words: list[Text]
    file: File
    stdin: Text | None = None
    input: File | None = None
    piped: tuple[Text, ...] = ()
    environment: Mapping[str, Text] = field(default_factory=dict)
    complete: bool = True
    problems: tuple[Problem, ...] = ()
    # The parser stumbled in it, so what looks like a mistake may be none.
    doubtful: bool = False
    # The unit that runs it, and its words in runs that were each written in one place there.
    unit: Unit | None = None
    runs: list[list[Text]] = field(default_factory=list)

    @cached_property
    def line(self) -> Text:
        """Its words and its input, for a search."""
        return Text.terminated((*self.words, *self.piped, *filter(None, [self.stdin])), " ")
