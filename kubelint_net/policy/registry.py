"""The rules, from policies/."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from kubelint_net.model.addresses import Network
from kubelint_net.model.cluster import Cluster
from kubelint_net.model.errors import UsageError
from kubelint_net.model.report import Prose
from kubelint_net.model.spelling import did_you_mean
from kubelint_net.model.violation import Severity, Violation
from kubelint_net.syntax.data import read_data
from kubelint_net.syntax.text import Source
from kubelint_net.syntax.tree import Node

if TYPE_CHECKING:
    from kubelint_net.policy.team.cel_rule import CelRule

INDEX = os.path.join(os.path.dirname(__file__), "index.json")
Check = Callable[[Cluster], Iterable[Violation]]


class Policy(NamedTuple):
    """`check` is empty for a rule that parsers and readers raise.

    A team's policy has a `path`, its `own_prose`, and either its `own_check` or a CEL `rule`.
    """

    id: str
    severity: Severity
    check: str = ""
    path: str = ""
    own_prose: Prose | None = None
    own_check: Check | None = None
    rule: CelRule | None = None
    blocks: tuple[Network, ...] = ()  # the ranges that it names

    def prose(self) -> Prose:
        from kubelint_net.syntax.yaml import parse_yaml

        name = f"{self.id}.yaml"
        return self.own_prose or prose_of(
            parse_yaml(Source(name, read_data("policies", name)).text())
        )


Registry = dict[str, Policy]


def prose_of(root: Node) -> Prose:
    bad, good = (
        {path.value: content.string for path, content in root["examples"][kind].items()}
        for kind in ("bad", "good")
    )
    summary, why, fix = (root[key].string.strip() for key in ("summary", "why", "fix"))
    return Prose(summary, why, fix, bad, good)


@cache
def policies() -> Registry:
    """The built-in ones. `make docs` derives their index from policies/."""
    with open(INDEX, encoding="utf-8") as stream:
        rows = json.load(stream)
    return {rule: Policy(rule, Severity(severity), check) for rule, severity, check in rows}


def find_policy(rule: str, registry: Registry) -> Policy:
    if rule not in registry:
        hint = did_you_mean(rule, registry) or "; `kubelint-net rules` lists them"
        raise UsageError(f"there is no rule `{rule}`{hint}")
    return registry[rule]


@cache
def check_function(name: str) -> Callable[..., Iterable[Violation]]:
    module, _, function = name.partition(".")
    return cast(Check, getattr(import_module(f"kubelint_net.checks.{module}"), function))
