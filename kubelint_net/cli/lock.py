from __future__ import annotations

from kubelint_net import engine
from kubelint_net.cli import terminal
from kubelint_net.cli.options import Parser
from kubelint_net.model.errors import UsageError
from kubelint_net.report.style import printable


def declare(parser: Parser) -> None:
    parser.add_paths("those whose clusters are locked (default: .)")
    parser.add_shared("--root", "--config", "--tracked-only")


def run(*, paths: list[str], root: str | None, config: str | None, tracked_only: bool) -> int:
    """From then on `check` reports a change to those values. Run it again to accept one."""
    with terminal.progress("Locking"):
        lines = engine.lock(paths, engine.Options(root, config, tracked_only))
    if not lines:
        raise UsageError("no cluster was found, so there is nothing to lock")
    terminal.show("".join(f"{printable(line)}\n" for line in lines))
    return 0
