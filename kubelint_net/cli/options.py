"""The arguments that several commands share."""

from __future__ import annotations

from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

_SHARED: dict[str, dict[str, Any]] = {
    "--output-file": {"metavar": "FILE", "help": "write the result here, and not to stdout"},
    "--root": {
        "metavar": "DIR",
        "help": "the project's root (default: the nearest folder upwards with settings or a .git)",
    },
    "--config": {
        "metavar": "FILE",
        "help": "the settings (default: .kubelint-net.yaml at the root)",
    },
    "--policies": {
        "action": "append",
        "default": [],
        "metavar": "DIR",
        "help": "a folder of your own policies; it may be repeated",
    },
    "--tracked-only": {"action": "store_true", "help": "leave out what git does not track"},
}
REPORTED_ON = "files or folders to report on (default: .); each is judged with its whole project"


def add_shared(parser: ArgumentParser, *names: str) -> None:
    for name in names:
        parser.add_argument(name, **_SHARED[name])


def add_paths(parser: ArgumentParser, meaning: str) -> None:
    parser.usage = "%(prog)s [options] [PATH ...]"
    parser.add_argument("paths", nargs="*", default=[], metavar="PATH", help=meaning)


def add_switch(parser: ArgumentParser, names: str, meaning: str) -> None:
    parser.add_argument(*names.split(), action="store_true", help=meaning)


def add_list(parser: ArgumentParser, name: str, item: str, meaning: str) -> None:
    """It may be repeated, and each time hold several items."""
    parser.add_argument(
        name, action="extend", type=_items, default=[], metavar=f"{item},...", help=meaning
    )


def add_format(parser: ArgumentParser, formats: Sequence[str]) -> None:
    """The first is the default."""
    meaning = f"one of {', '.join(formats)} (default: %(default)s)"
    parser.add_argument(
        "--format", choices=formats, default=formats[0], dest="output", metavar="NAME", help=meaning
    )


def _items(value: str) -> list[str]:
    return [item.strip() for item in value.split(",") if item.strip()]
