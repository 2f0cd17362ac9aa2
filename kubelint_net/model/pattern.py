"""A run uses few of the patterns that it imports. To compile them all would take a tenth of it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING


class Pattern:
    """A regular expression that is compiled when it is first used."""

    def __init__(self, pattern: str, flags: int = 0) -> None:
        self.pattern, self.flags = pattern, flags
        if TYPE_CHECKING:
            like = re.compile(pattern)
            self.search, self.match, self.fullmatch = like.search, like.match, like.fullmatch
            self.findall, self.finditer = like.findall, like.finditer
            self.split, self.sub = like.split, like.sub

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> object:
            method = vars(self)[name] = getattr(re.compile(self.pattern, self.flags), name)
            return method


AnyPattern = str | re.Pattern[str] | Pattern


def as_pattern(given: AnyPattern) -> re.Pattern[str] | Pattern:
    return re.compile(given) if isinstance(given, str) else given
