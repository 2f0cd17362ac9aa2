import json
from typing import Annotated

import typer

from kubelint_net.cli import terminal
from kubelint_net.cli.options import Config, Format, OutputFormat, Paths, Root, TrackedOnly


def map_clusters(
    paths: Paths = None,
    output: Format = OutputFormat.TEXT,
    root: Root = None,
    config: Config = None,
    tracked_only: TrackedOnly = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Shorten no list.")] = False,
) -> None:
    """Show the clusters as the linter sees them.

    Each has its files and why they belong, its ranges, nodes, endpoint and DNS.
    """
    from kubelint_net import engine
    from kubelint_net.report import map_text

    with terminal.usage_errors():
        atlas = engine.map_clusters(paths or (), engine.Options(root, config, tracked_only))
    if output is OutputFormat.JSON:
        terminal.show(json.dumps(atlas, indent=2) + "\n")
    else:
        terminal.show(map_text.render(atlas, terminal.stdout_style(), verbose=verbose))
    if not (atlas["clusters"] or atlas["alone"]):
        terminal.tell_nothing_recognised()
