"""Work a thing out from a text once, for all readers and, in an editor, for all later runs."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import MalformedError
from kubelint_net.syntax.text import Text

P = ParamSpec("P")
T = TypeVar("T")


def remembered(work: Callable[Concatenate[Text, P], T]) -> Callable[Concatenate[Text, P], T]:
    """For a function of its arguments alone, whose result nobody changes.

    The result is kept with the text's file, so it goes when that file is read anew.
    """

    @wraps(work)
    def recall(text: Text, /, *arguments: P.args, **options: P.kwargs) -> T:
        source, place = text.home
        slot = work, place, (*arguments, *options.items()) if options else arguments
        known = source.results.get(slot)
        if known is None or not (text is known[0] or text.is_interchangeable(known[0])):
            try:
                known = text, work(text, *arguments, **options)
            except MalformedError as error:
                known = text, error
            source.results[slot] = known
        if isinstance(known[1], MalformedError):
            raise known[1].with_traceback(None)
        return known[1]

    return recall


@remembered
def all_found(text: Text, pattern: str) -> frozenset[str]:
    """Each match in a whole file; where the pattern has groups, the one that took part."""
    return frozenset(map("".join, re.findall(pattern, text.value)))


@remembered
def first_found(text: Text, pattern: Pattern) -> Text | None:
    return text.find(pattern)
