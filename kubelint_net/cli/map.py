import json
from enum import StrEnum
from typing import Annotated

import typer

from kubelint_net.cli import terminal
from kubelint_net.cli.options import Config, OutputFile, Paths, Root, TrackedOnly


class MapFormat(StrEnum):
    TEXT = "text"
    JSON = "json"
    SVG = "svg"


def map_clusters(
    paths: Paths = None,
    output: Annotated[
        MapFormat, typer.Option("--format", help="How to print the map.")
    ] = MapFormat.TEXT,
    output_file: OutputFile = None,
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

    options = engine.Options(root, config, tracked_only, use_baseline=False)
    with terminal.usage_errors():
        with terminal.progress("Mapping"):
            if output is MapFormat.SVG:
                from kubelint_net.report import map_svg

                atlas, report = engine.map_and_check(paths or (), options)
                shown = map_svg.render(atlas, report.findings)
            else:
                atlas = engine.map_clusters(paths or (), options)
                style = terminal.stdout_style(output_file)
                shown = (
                    json.dumps(atlas, indent=2) + "\n"
                    if output is MapFormat.JSON
                    else map_text.render(atlas, style, verbose=verbose)
                )
        terminal.deliver(shown, output_file)
    if not (atlas["clusters"] or atlas["alone"]):
        terminal.tell_nothing_recognised()
