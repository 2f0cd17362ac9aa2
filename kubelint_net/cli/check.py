from __future__ import annotations

import os
import sys
from importlib import import_module

from kubelint_net import engine
from kubelint_net.cli import terminal
from kubelint_net.cli.options import REPORTED_ON, Parser
from kubelint_net.model.coverage import Aspect
from kubelint_net.model.errors import UsageError
from kubelint_net.model.report import Report
from kubelint_net.model.violation import Severity
from kubelint_net.policy.baseline.file import BASELINE_NAME
from kubelint_net.report.style import Style, unchecked_notice
from kubelint_net.workspace.disk import Disk

# Each is a module of report/.
FORMATS = ("text", "concise", "json", "github", "gitlab", "sarif", "junit")


def declare(parser: Parser) -> None:
    parser.add_paths(REPORTED_ON)
    parser.add_format(FORMATS)
    parser.add_shared("--output-file")
    parser.add_switch("--fix", "make the edits that have one right answer")
    parser.add_switch("--diff", "show those edits, and write nothing")
    parser.add_option(
        "--fail-on",
        choices=[each.value for each in Severity],
        metavar="SEVERITY",
        help=f"the least of {', '.join(Severity)} that exits 1 (default: warning)",
    )
    parser.add_list("--select", "RULE,...", "report only these rules")
    parser.add_list("--ignore", "RULE,...", "do not report these rules")
    parser.add_switch("--require-cluster", "exit 2 if no cluster is recognised")
    known = f"fail unless each cluster's files tell these: {', '.join(Aspect)}"
    parser.add_list("--require-known", "WHAT,...", known)
    parser.add_switch("--write-baseline", "accept today's findings: later runs show new ones")
    parser.add_switch("--no-baseline", "also show what the baseline hides")
    parser.add_option(
        "--stdin-filename", metavar="PATH", help="judge standard input in place of this file"
    )
    parser.add_shared("--root", "--config", "--policies", "--tracked-only")
    parser.add_switch("-v --verbose", "list what was and what was not checked")


def run(
    *,
    paths: list[str],
    output: str,
    output_file: str | None,
    fix: bool,
    diff: bool,
    fail_on: str | None,
    select: list[str],
    ignore: list[str],
    require_cluster: bool,
    require_known: list[str],
    write_baseline: bool,
    no_baseline: bool,
    stdin_filename: str | None,
    root: str | None,
    config: str | None,
    policies: list[str],
    tracked_only: bool,
    verbose: bool,
) -> int:
    """Exits 0 if all is well, 1 on findings, and 2 if it could not run."""
    options = engine.Options(
        root=root,
        config=config,
        tracked_only=tracked_only,
        policies=policies,
        fail_on=Severity(fail_on) if fail_on else None,
        select=_items(select),
        ignore=_items(ignore),
        use_baseline=not no_baseline,
        write_baseline=write_baseline and not diff,
        line_hashes=output == "sarif" and not diff,
        require_known=[*map(_aspect, _items(require_known))],
    )
    edits, is_written = "", True
    style = terminal.stdout_style(output_file)
    if stdin_filename:
        options = options._replace(disk=Disk(_unsaved(stdin_filename, fix and not diff)))
        paths = [*(path for path in paths if path != "-"), stdin_filename]
    if diff or fix:
        from kubelint_net.cli import fixes
        from kubelint_net.workspace.memory import RememberingDisk

        options = options._replace(disk=RememberingDisk(options.disk.unsaved))
        edits = fixes.preview(paths, options, style) if diff else ""
        is_written = diff or fixes.apply(paths, options)
    with terminal.progress("Checking"):
        report = engine.check(paths, options)
    terminal.deliver(edits if diff else _render(report, output, style, verbose), output_file)
    if diff and not edits:
        terminal.tell("There is nothing that --fix would change.")
    if options.write_baseline:
        terminal.tell(f"Wrote {BASELINE_NAME} at the project's root. Commit it.")
    if diff or output_file or output != "text":
        for path in report.summary.unchecked:
            terminal.tell(unchecked_notice(path))
    for crash in report.crashes:
        terminal.tell_bug(f"{crash.at.path} was not checked", crash.message)
    if not report.summary.files:
        terminal.tell_nothing_recognised()
    if require_cluster and not report.summary.clusters:
        raise UsageError("no cluster was found, and --require-cluster asks for one")
    status = terminal.FINDINGS if report.failed or edits else 0
    return status if is_written and not report.crashes else terminal.CANNOT_RUN


def _unsaved(path: str, is_fixing: bool) -> dict[str, bytes]:
    if is_fixing:
        raise UsageError("--fix writes files, so it cannot take --stdin-filename; --diff can")
    if os.path.isdir(path):
        raise UsageError(f"{path}: --stdin-filename names a folder")
    return {os.path.realpath(path): sys.stdin.buffer.read()}


def _render(report: Report, output: str, style: Style, verbose: bool) -> str:
    render = import_module(f"kubelint_net.report.{output}").render
    return str(render(report, style, verbose=verbose) if output == "text" else render(report))


def _items(lists: list[str]) -> list[str]:
    return [item.strip() for each in lists for item in each.split(",") if item.strip()]


def _aspect(name: str) -> Aspect:
    try:
        return Aspect(name)
    except ValueError:
        raise UsageError(f"--require-known takes {', '.join(Aspect)}, and not `{name}`") from None
