"""The arguments that several commands share."""

from typing import Annotated

import typer

Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATH]...",
        help="Files or folders to report on (default: .). Each is judged with its whole project.",
    ),
]
OutputFile = Annotated[
    str | None, typer.Option(metavar="FILE", help="Write the result here, and not to stdout.")
]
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
