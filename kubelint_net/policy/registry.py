"""The rules, from policies/."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from kubelint_net.model.cluster import Cluster
from kubelint_net.model.errors import UsageError
from kubelint_net.model.violation import Problem, Severity, Violation
from kubelint_net.syntax.data import data_folder, read_data
from kubelint_net.syntax.spelling import did_you_mean
from kubelint_net.syntax.text import Source

Check = Callable[[Cluster], Iterable[Violation]]


class Prose(NamedTuple):
    """An example maps file names to their contents."""

    summary: str
    why: str
    fix: str
    bad: dict[str, str]
    good: dict[str, str]


class Policy(NamedTuple):
    """`check` is empty for a rule that parsers and readers raise."""

    id: str
    severity: Severity
    check: str

    def prose(self) -> Prose:
        from kubelint_net.syntax.yaml import parse_yaml

        name = f"{self.id}.yaml"
        root = parse_yaml(Source(name, read_data("policies", name)).text())
        bad, good = (
            {path.value: content.string for path, content in root["examples"][kind].items()}
            for kind in ("bad", "good")
        )
        summary, why, fix = (root[key].string.strip() for key in ("summary", "why", "fix"))
        return Prose(summary, why, fix, bad, good)


@cache
def policies() -> dict[str, Policy]:
    """Only each file's header is read, which is plain `key: value` up to the first blank line."""
    found = {}
    for name in sorted(os.listdir(data_folder("policies"))):
        lines = read_data("policies", name).partition("\n\n")[0].splitlines()
        header = dict(line.split(": ", 1) for line in lines)
        found[header["id"]] = Policy(
            header["id"], Severity(header["severity"]), header.get("check", "")
        )
    return found


def find_policy(rule: str) -> Policy:
    if rule not in policies():
        hint = did_you_mean(rule, policies()) or "; `kubelint-net rules` lists them"
        raise UsageError(f"there is no rule `{rule}`{hint}")
    return policies()[rule]


@cache
def _check_function(name: str) -> Check:
    module, _, function = name.partition(".")
    return cast(Check, getattr(import_module(f"kubelint_net.checks.{module}"), function))


def run_checks(active: Iterable[Policy], cluster: Cluster) -> Iterator[Problem]:
    for policy in active:
        if policy.check:
            yield from (Problem(policy.id, each) for each in _check_function(policy.check)(cluster))
