from typing import Annotated

import typer

from kubelint_net.cli import terminal


def rules() -> None:
    """List the rules."""
    from kubelint_net.policy.registry import policies
    from kubelint_net.report.rules import table

    terminal.show(table(policies().values(), terminal.stdout_style()))


def explain(
    rule: Annotated[str, typer.Argument(help="A rule's id, such as cidr-overlap.")],
) -> None:
    """Say what a rule reports, why, and how to mend it."""
    from kubelint_net.policy.registry import find_policy
    from kubelint_net.report.rules import explanation

    with terminal.usage_errors():
        terminal.show(explanation(find_policy(rule), terminal.stdout_style()))
