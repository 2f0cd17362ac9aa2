from typing import Annotated

import typer

from kubelint_net.cli import terminal
from kubelint_net.cli.options import Config, Policies, Root


def rules(root: Root = None, config: Config = None, policies: Policies = None) -> None:
    """List the rules, with the project's own."""
    from kubelint_net import engine
    from kubelint_net.report.rules import table

    with terminal.usage_errors():
        registry = engine.registry(engine.Options(root, config, policies=policies or ()))
    terminal.show(table(registry.values(), terminal.stdout_style()))


def explain(
    rule: Annotated[str, typer.Argument(help="A rule's id, such as cidr-overlap.")],
    root: Root = None,
    config: Config = None,
    policies: Policies = None,
) -> None:
    """Say what a rule reports, why, and how to mend it."""
    from kubelint_net import engine
    from kubelint_net.policy import registry
    from kubelint_net.report.rules import explanation

    with terminal.usage_errors():
        known = registry.policies()
        if rule not in known:  # a built-in rule is explained even if the settings are broken
            known = engine.registry(engine.Options(root, config, policies=policies or ()))
        terminal.show(explanation(registry.find_policy(rule, known), terminal.stdout_style()))
