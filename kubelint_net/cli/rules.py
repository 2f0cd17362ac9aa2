from __future__ import annotations

from kubelint_net import engine
from kubelint_net.cli import terminal
from kubelint_net.cli.options import Parser
from kubelint_net.report.rules import table


def declare(parser: Parser) -> None:
    parser.add_shared("--root", "--config", "--policies")


def run(*, root: str | None, config: str | None, policies: list[str]) -> int:
    registry = engine.registry(engine.Options(root, config, policies=policies))
    terminal.show(table(registry.values(), terminal.stdout_style()))
    return 0
