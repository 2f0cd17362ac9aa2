from __future__ import annotations

from kubelint_net import engine
from kubelint_net.cli import terminal
from kubelint_net.cli.options import Parser
from kubelint_net.policy import registry
from kubelint_net.report.rules import explanation


def declare(parser: Parser) -> None:
    parser.add_word("rule", "a rule's id, such as cidr-overlap")
    parser.add_shared("--root", "--config", "--policies")


def run(*, rule: str, root: str | None, config: str | None, policies: list[str]) -> int:
    known = registry.policies()
    if rule not in known:  # a built-in rule is explained even if the settings are broken
        known = engine.registry(engine.Options(root, config, policies=policies))
    terminal.show(explanation(registry.find_policy(rule, known), terminal.stdout_style()))
    return 0
