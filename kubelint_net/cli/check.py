from typing import Annotated

import typer

from kubelint_net.cli import terminal
from kubelint_net.cli.options import (
    Config,
    Format,
    OutputFormat,
    Paths,
    Policies,
    Root,
    TrackedOnly,
)
from kubelint_net.model.violation import Severity


def check(
    paths: Paths = None,
    output: Format = OutputFormat.TEXT,
    fail_on: Annotated[
        Severity | None, typer.Option(help="The least severity that exits 1 (default: warning).")
    ] = None,
    select: Annotated[
        list[str] | None, typer.Option(metavar="RULE,...", help="Report only these rules.")
    ] = None,
    ignore: Annotated[
        list[str] | None, typer.Option(metavar="RULE,...", help="Do not report these rules.")
    ] = None,
    require_cluster: Annotated[
        bool, typer.Option("--require-cluster", help="Exit 2 if no cluster is recognised.")
    ] = False,
    write_baseline: Annotated[
        bool,
        typer.Option("--write-baseline", help="Accept today's findings: later runs show new ones."),
    ] = False,
    no_baseline: Annotated[
        bool, typer.Option("--no-baseline", help="Also show what the baseline hides.")
    ] = False,
    root: Root = None,
    config: Config = None,
    policies: Policies = None,
    tracked_only: TrackedOnly = False,
    verbose: Annotated[
        bool, typer.Option("--verbose", "-v", help="List what was and what was not checked.")
    ] = False,
) -> None:
    """Check the clusters that these paths belong to.

    Exits 0 if all is well, 1 on findings, and 2 if it could not run.
    """
    from kubelint_net import engine
    from kubelint_net.policy.baseline import BASELINE_NAME

    options = engine.Options(
        root=root,
        config=config,
        tracked_only=tracked_only,
        policies=policies or (),
        fail_on=fail_on,
        select=_rule_ids(select),
        ignore=_rule_ids(ignore),
        use_baseline=not no_baseline,
        write_baseline=write_baseline,
    )
    with terminal.usage_errors():
        report = engine.check(paths or (), options)
    if output is OutputFormat.JSON:
        from kubelint_net.report import json

        terminal.show(json.render(report))
    else:
        from kubelint_net.report import text

        terminal.show(text.render(report, terminal.stdout_style(), verbose=verbose))
    if write_baseline:
        terminal.tell(f"Wrote {BASELINE_NAME} at the project's root. Commit it.")
    if not report.summary.files:
        terminal.tell_nothing_recognised()
    if require_cluster and not report.summary.clusters:
        terminal.tell("error: no cluster was found, and --require-cluster asks for one")
        raise typer.Exit(terminal.CANNOT_RUN)
    raise typer.Exit(terminal.FINDINGS if report.failed else 0)


def _rule_ids(values: list[str] | None) -> list[str]:
    return [rule.strip() for value in values or () for rule in value.split(",") if rule.strip()]
