"""The rules' own prose: for a terminal, and as the pages of docs/rules/."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable

from kubelint_net.policy.registry import Policy
from kubelint_net.report.style import Style, printable


def table(policies: Iterable[Policy], style: Style) -> str:
    rows = list(policies)
    width = max(len(policy.id) for policy in rows)
    return "".join(
        f"{style(p.id.ljust(width), 'strong')}  {style(p.severity.ljust(7), p.severity)}  "
        f"{printable(' '.join(p.prose().summary.split()))}\n"
        for p in rows
    )


def explanation(policy: Policy, style: Style) -> str:
    prose = policy.prose()
    sections = {"Why it matters": prose.why, "How to fix it": prose.fix}
    for title, files in (("Bad", prose.bad), ("Good", prose.good)):
        listings = (
            f"{name}:\n{textwrap.indent(_visible(content), '  ')}"
            for name, content in files.items()
        )
        sections[title] = "\n".join(listings).rstrip()
    heading = f"{style(policy.id, 'strong')} ({style(policy.severity, policy.severity)})"
    blocks = (
        f"{style(title, 'strong')}\n{textwrap.indent(_visible(body), '  ')}"
        for title, body in sections.items()
        if body
    )
    return "\n\n".join((f"{heading}\n{_visible(prose.summary)}", *blocks)) + "\n"


def page(policy: Policy) -> str:
    prose = policy.prose()
    blocks = [f"# {policy.id}", f"{prose.summary} Usual severity: {policy.severity}."]
    blocks += ("## Why it matters", prose.why, "## How to fix it", prose.fix)
    for title, files in (("Bad", prose.bad), ("Good", prose.good)):
        blocks.append(f"## {title}")
        for name, content in files.items():
            language = {"yaml": "yaml", "yml": "yaml", "json": "json"}.get(
                name.rpartition(".")[2], ""
            )
            blocks += (f"`{name}`", f"```{language}\n{_visible(content).rstrip()}\n```")
    return "\n\n".join(blocks) + "\n"


def index_page(policies: Iterable[Policy]) -> str:
    rows = (f"| [{p.id}]({p.id}.md) | {p.severity} | {p.prose().summary} |\n" for p in policies)
    return (
        "# Rules\n\nThese pages are made from `policies/` by `make docs`. "
        "`kubelint-net explain RULE` prints the same.\n\n"
        "| Rule | Usual severity | Reports |\n|---|---|---|\n" + "".join(rows)
    )


def _visible(content: str) -> str:
    return "\n".join(map(printable, content.replace("\r", "␍").split("\n")))
