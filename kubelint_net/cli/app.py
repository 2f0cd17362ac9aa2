"""The table of commands. Each one's module has `declare(parser)` and `run(...)`."""

from __future__ import annotations

from importlib import import_module

from kubelint_net import __version__
from kubelint_net.cli import terminal
from kubelint_net.cli.options import Parser
from kubelint_net.model.errors import UsageError
from kubelint_net.model.spelling import did_you_mean

# A command's module has its name, and is imported only when it is called.
COMMANDS = {
    "check": "Check the clusters that these paths belong to.",
    "map": "Show the clusters as the linter sees them.",
    "init": "Write first settings, and print the lines for the hook and CI.",
    "lock": "Record what cannot change once a cluster runs.",
    "rules": "List the rules, with the project's own.",
    "explain": "Say what a rule reports, why, and how to mend it.",
    "lsp": "Run the language server on standard input and output.",
    "policy test": "Run each policy's bad and good examples.",
}
_USAGE = """%prog COMMAND [options]

Lint the network settings in the files that Kubernetes clusters are built from.

Commands:
"""


def run(arguments: list[str]) -> int:
    """The exit status."""
    try:
        return _dispatch(arguments)
    except UsageError as error:
        terminal.tell(f"error: {error}")
        return terminal.CANNOT_RUN
    except SystemExit as stop:  # the parser has printed the help or the version
        return int(stop.code or 0)


def _dispatch(arguments: list[str]) -> int:
    rows = "\n".join(f"  {command:<13}{summary}" for command, summary in COMMANDS.items())
    overview = Parser("kubelint-net", _USAGE + rows, version=f"%prog {__version__}")
    overview.disable_interspersed_args()
    _, words = overview.parse_args(arguments)
    if not words:
        overview.exit(terminal.CANNOT_RUN, overview.format_help())
    for command in COMMANDS:
        own = command.split()
        if words[: len(own)] == own:
            return _run(command, words[len(own) :])
    if any(command.startswith(f"{words[0]} ") for command in COMMANDS):
        overview.parse_args(words[1:])  # for `policy --help`
    hint = did_you_mean(words[0], COMMANDS) or "; `kubelint-net --help` lists them"
    raise UsageError(f"there is no command `{words[0]}`{hint}")


def _run(command: str, arguments: list[str]) -> int:
    module = import_module(f"{__package__}.{command.replace(' ', '_')}")
    about = f"{COMMANDS[command]} {module.run.__doc__ or ''}".strip()
    parser = Parser(f"kubelint-net {command}", "%prog [options]", about)
    module.declare(parser)
    status: int = module.run(**parser.given(arguments))
    return status
