from __future__ import annotations

import json

from kubelint_net import engine
from kubelint_net.cli import terminal
from kubelint_net.cli.options import REPORTED_ON, Parser
from kubelint_net.report import map_text


def declare(parser: Parser) -> None:
    parser.add_paths(REPORTED_ON)
    parser.add_format(("text", "json", "svg"))
    parser.add_shared("--output-file", "--root", "--config", "--tracked-only")
    parser.add_switch("-v --verbose", "shorten no list")


def run(
    *,
    paths: list[str],
    output: str,
    output_file: str | None,
    root: str | None,
    config: str | None,
    tracked_only: bool,
    verbose: bool,
) -> int:
    """Each has its files and why they belong, its ranges, nodes, endpoint and DNS."""
    options = engine.Options(root, config, tracked_only, use_baseline=False)
    with terminal.progress("Mapping"):
        if output == "svg":
            from kubelint_net.report import map_svg

            atlas, report = engine.map_and_check(paths, options)
            shown = map_svg.render(atlas, report.findings)
        else:
            atlas = engine.map_clusters(paths, options)
            style = terminal.stdout_style(output_file)
            shown = (
                json.dumps(atlas, indent=2) + "\n"
                if output == "json"
                else map_text.render(atlas, style, verbose=verbose)
            )
    terminal.deliver(shown, output_file)
    if not (atlas["clusters"] or atlas["alone"]):
        terminal.tell_nothing_recognised()
    return 0
