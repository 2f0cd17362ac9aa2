from __future__ import annotations

import os

from kubelint_net import engine
from kubelint_net.cli import terminal
from kubelint_net.cli.options import Parser
from kubelint_net.report.first_settings import next_steps, settings_text
from kubelint_net.report.style import counted, printable
from kubelint_net.workspace.projects import SETTINGS_NAME


def declare(parser: Parser) -> None:
    parser.add_shared("--root", "--tracked-only")


def run(*, root: str | None, tracked_only: bool) -> int:
    """It overwrites nothing."""
    options = engine.Options(root, tracked_only=tracked_only)
    with terminal.progress("Reading"):
        project, report = engine.check_working_project(options)
    path = project.shown(SETTINGS_NAME)
    if os.path.lexists(path):
        done = f"{path} is there already, and is left as it is."
    else:
        terminal.deliver(settings_text(report), path)
        done = f"Wrote {path}, for {counted(report.summary.clusters, 'cluster')}. Commit it."
    terminal.show(f"{printable(done)}\n\n{next_steps(report)}")
    if not report.summary.files:
        terminal.tell_nothing_recognised()
    return 0
