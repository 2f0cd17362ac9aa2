from __future__ import annotations

from typing import NamedTuple


class Location(NamedTuple):
    """A span of a file. Lines and columns start at 1 and count characters; the end is exclusive.

    A value that no file states has the place where it would be written, and `default` names the
    tool whose default it is.
    """

    path: str
    line: int = 1
    column: int = 1
    end_line: int = 1
    end_column: int = 1
    default: str = ""

    def __str__(self) -> str:
        return f"{self.path}:{self.line}"
