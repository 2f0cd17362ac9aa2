"""The parser of a command's arguments, and those that several commands share."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from optparse import IndentedHelpFormatter, OptionParser
from typing import Any, NoReturn

from kubelint_net.cli import terminal
from kubelint_net.model.errors import UsageError
from kubelint_net.model.spelling import did_you_mean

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
    "--tracked-only": {
        "action": "store_true",
        "default": False,
        "help": "leave out what git does not track",
    },
}
REPORTED_ON = "the files or folders to report on (default: .), each judged with its whole project"


class Parser(OptionParser):
    """Unlike argparse, optparse takes options between paths, `--`, and values with a dash."""

    def __init__(self, name: str, usage: str, about: str = "", version: str | None = None) -> None:
        formatter = IndentedHelpFormatter(max_help_position=26, width=80)
        super().__init__(usage, version=version, description=about, formatter=formatter, prog=name)
        self._takes_paths = False
        self._word = ""

    def add_paths(self, meaning: str) -> None:
        self._takes_paths = True
        self.usage = f"{self.usage} [PATH]..."
        self.description = f"{self.description} The paths are {meaning}."

    def add_word(self, name: str, meaning: str) -> None:
        self._word = name
        self.usage = f"{self.usage} {name.upper()}"
        self.description = f"{self.description} {name.upper()} is {meaning}."

    def add_shared(self, *names: str) -> None:
        for name in names:
            self.add_option(name, **deepcopy(_SHARED[name]))  # `append` changes its default

    def add_switch(self, names: str, meaning: str) -> None:
        self.add_option(*names.split(), action="store_true", default=False, help=meaning)

    def add_list(self, name: str, item: str, meaning: str) -> None:
        self.add_option(name, action="append", default=[], metavar=item, help=meaning)

    def add_format(self, formats: Sequence[str]) -> None:
        """The first is the default."""
        meaning = f"one of {', '.join(formats)} (default: %default)"
        self.add_option(
            "--format",
            choices=[*formats],
            default=formats[0],
            metavar="NAME",
            dest="output",
            help=meaning,
        )

    def given(self, arguments: list[str]) -> dict[str, Any]:
        """By the names of the command's parameters."""
        options, words = self.parse_args(arguments)
        if self._takes_paths:
            return vars(options) | {"paths": words}
        if len(words) != bool(self._word):
            self.error(f"it is used as `{self.expand_prog_name(self.usage or '')}`")
        return vars(options) | dict(zip([self._word], words, strict=False))

    def print_help(self, file: object = None) -> None:
        terminal.show(self.format_help())

    def print_version(self, file: object = None) -> None:
        terminal.show(f"{self.get_version()}\n")

    def error(self, msg: str) -> NoReturn:
        _, _, unknown = msg.partition("no such option: ")
        known = (option.get_opt_string() for option in self.option_list)
        hint = did_you_mean(unknown, known) or f"; see `{self.prog} --help`"
        raise UsageError(f"{msg}{hint}")
