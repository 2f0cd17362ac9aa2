"""The arguments that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Files or folders to report on (default: .). Each is judged with its whole project.",
    ),
]
Format = Annotated[OutputFormat, typer.Option("--format", help="How to print the result.")]
Root = Annotated[
    str | None,
    typer.Option(
        metavar="DIR",
        help="The project's root (default: the nearest folder upwards with settings or a .git).",
    ),
]
Config = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="The settings (default: .kubelint-net.yaml at the root)."),
]
TrackedOnly = Annotated[
    bool, typer.Option("--tracked-only", help="Leave out the files that git does not track.")
]
Policies = Annotated[
    list[str] | None,
    typer.Option(metavar="DIR", help="A folder of your own policies. It may be repeated."),
]
