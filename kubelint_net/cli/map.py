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

    options = engine.Options(root, config, tracked_only)
    with terminal.usage_errors():
        with terminal.progress("Mapping"):
            atlas = engine.map_clusters(paths or (), options)
        if output is MapFormat.JSON:
            shown = json.dumps(atlas, indent=2) + "\n"
        elif output is MapFormat.SVG:
            from kubelint_net.report import map_svg

            everything = options._replace(use_baseline=False, whole_projects=True)
            shown = map_svg.render(atlas, engine.check(paths or (), everything).findings)
        else:
            style = terminal.stdout_style(output_file)
            shown = map_text.render(atlas, style, verbose=verbose)
        terminal.deliver(shown, output_file)
    if not (atlas["clusters"] or atlas["alone"]):
        terminal.tell_nothing_recognised()
