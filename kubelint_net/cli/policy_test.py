from __future__ import annotations

from kubelint_net import engine
from kubelint_net.cli import terminal
from kubelint_net.cli.options import Parser
from kubelint_net.policy.team.loading import load_policies
from kubelint_net.policy_examples import differences
from kubelint_net.report.style import printable


def declare(parser: Parser) -> None:
    parser.add_paths("policy files or folders (default: the project's, or else the built-in ones)")
    parser.add_shared("--root", "--config")


def run(*, paths: list[str], root: str | None, config: str | None) -> int:
    """Exits 1 if an example does not behave, or if there is none at all."""
    registry = load_policies(paths) if paths else engine.registry(engine.Options(root, config))
    own = [] if paths else [policy for policy in registry.values() if policy.path]
    style = terminal.stdout_style()
    counts = {"passed": 0, "failed": 0, "untested": 0}
    for policy in own or registry.values():
        if policy.prose().bad:
            found = list(differences(policy))
            result = "failed" if found else "passed"
        else:
            found, result = ["it has no examples"], "untested"
        counts[result] += 1
        shown = style(result.ljust(8), "error" if result == "failed" else "strong")
        lines = [f"{shown}  {policy.id}", *(f"    {printable(line)}" for line in found)]
        terminal.show("\n".join(lines) + "\n")
    terminal.show(f"\n{', '.join(f'{n} {result}' for result, n in counts.items() if n)}.\n")
    return terminal.FINDINGS if counts["failed"] or not counts["passed"] else 0
