"""Flags that a unit fills from variables which its environment files do not set."""

from __future__ import annotations

import re
from collections.abc import Iterator

from kubelint_net.artifacts.unit import Unit
from kubelint_net.evaluate.systemd import REFERENCE
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import closest
from kubelint_net.model.violation import Label, Problem, Severity, Violation, problem
from kubelint_net.syntax.text import Text

_FILLED = Pattern(
    r"(?<!\S)--?([\w-]*(?:etcd|urls|address|cidr|range|cluster|iface|master|node-ip|dns)[\w-]*)"
    r"""[= ]["']?\$\{(\w+)\}"""
)
_NEVER_EMPTY = ("etcd-endpoints", "etcd-servers")
# The program reads these itself, so one that the unit leaves out is seldom a slip.
_READ_DIRECTLY = ("ETCD_", "FLANNELD_")


def unset_values(line: Text, unit: Unit) -> Iterator[Problem]:
    """One finding for a unit, since its variables were renamed together."""
    environment = unit.environment
    unset = {name.value for name in environment.unset} if environment.is_closed else set()
    empty = [found for found in _FILLED.finditer(line.value) if found[2] in unset]
    lines = (each.value.value for same in unit.service.directives.values() for each in same)
    used = {name for each in lines for name in REFERENCE.findall(each)}
    spare = [name for name in environment.variables if name not in used]
    renamed: dict[str, re.Match[str]] = {}
    for found in empty:
        cutoff = 0.92 if found[2].startswith(_READ_DIRECTLY) else 0.7
        left = [name for name in spare if name not in renamed]
        shorter = [name for name in left if found[2].rpartition("_")[0] == name]
        if likely := closest(found[2], shorter or left, cutoff):
            renamed[likely] = found
    if renamed:
        (name, first), *_ = renamed.items()
        labels = [Label(environment.variables[n].name.at, "nothing reads it") for n in renamed]
        labels += (Label(line.group(f, 2).at, "nothing sets it") for f in renamed.values())
        message = f"the unit reads {first[2]}, but its file sets {name}: --{first[1]} is empty"
        advice = " and ".join(f"{found[2]} for {name}" for name, found in renamed.items())
        yield Problem("unknown-key", Violation(message, tuple(labels), f"write {advice}"))
    elif fatal := next((found for found in empty if found[1] in _NEVER_EMPTY), None):
        message = f"no environment file of the unit sets {fatal[2]}, so --{fatal[1]} is empty"
        advice = f"set {fatal[2]} in {environment.loaded[-1].path}"
        yield problem("invalid-value", line.group(fatal, 2).at, message, advice, Severity.WARNING)
