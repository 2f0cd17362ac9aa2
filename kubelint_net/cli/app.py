"""The table of commands. Each one's module has `declare(parser)` and `run(...)`."""

from __future__ import annotations

from argparse import ArgumentParser, HelpFormatter
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from typing import Any

from kubelint_net import __version__
from kubelint_net.cli import terminal
from kubelint_net.model.errors import UsageError
from kubelint_net.model.spelling import did_you_mean

# A command's module has its name, and is imported only when it is called.
COMMANDS = {
    "check": "Check the clusters that these paths belong to.",
    "map": "Show the clusters as the linter sees them.",
    "init": "Write first settings, and print the lines for the hook and for CI.",
    "lock": "Record what cannot change once a cluster runs.",
    "rules": "List the rules, with the project's own.",
    "explain": "Say what a rule reports, why, and how to mend it.",
    "lsp": "Run the language server on standard input and output.",
    "policy test": "Run each policy's bad and good examples.",
}
_ABOUT = "Lint the network settings in the files that Kubernetes clusters are built from."
_new_parser = partial(
    ArgumentParser,
    formatter_class=partial(HelpFormatter, width=80, max_help_position=26),
    allow_abbrev=False,
)


def run(arguments: list[str]) -> int:
    """The exit status."""
    try:
        for command in COMMANDS:
            words = command.split()
            if arguments[: len(words)] == words:
                return _run(command, arguments[len(words) :])
        return _without_command(arguments)
    except UsageError as error:
        terminal.tell(f"error: {error}")
        return terminal.CANNOT_RUN
    except SystemExit as stop:  # argparse has printed the help, or a mistake
        return int(stop.code or 0)


def _run(command: str, arguments: list[str]) -> int:
    module = import_module(f"{__package__}.{command.replace(' ', '_')}")
    about = f"{COMMANDS[command]} {module.run.__doc__ or ''}"
    parser = _new_parser(f"kubelint-net {command}", description=about)
    module.declare(parser)
    status: int = module.run(**_parsed(parser, arguments))
    return status


def _parsed(parser: ArgumentParser, arguments: list[str]) -> dict[str, Any]:
    """Options may stand between paths, and `--` ends them. argparse cannot take both at once."""
    if parser.get_default("paths") is None:
        return vars(parser.parse_args(arguments))
    end = [*arguments, "--"].index("--")
    given, others = parser.parse_known_args(arguments[:end])
    for word in (word for word in others if word.startswith("-") and word != "-"):
        name = word.partition("=")[0]
        options = (each for each in parser.format_help().split() if each.startswith("--"))
        raise UsageError(f"there is no option `{name}`{did_you_mean(name, options)}")
    return vars(given) | {"paths": [*given.paths, *others, *arguments[end + 1 :]]}


def _without_command(arguments: Sequence[str]) -> int:
    parser = _new_parser("kubelint-net", description=_ABOUT)
    version = f"kubelint-net {__version__}"
    parser.add_argument("--version", action="version", version=version, help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command, summary in COMMANDS.items():
        commands.add_parser(command, help=summary)
    options = [word for word in arguments if word.startswith("-")]
    parser.parse_known_args(options)
    if words := " ".join([word for word in arguments if word not in options][:1]):
        hint = did_you_mean(words, COMMANDS) or "; `kubelint-net --help` lists them"
        raise UsageError(f"there is no command `{words}`{hint}")
    parser.parse_args(options)
    parser.exit(terminal.CANNOT_RUN, parser.format_help())
