"""Slips in the names of a cluster's variables."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from kubelint_net.artifacts.unit import Environment, Variable
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.spelling import closest
from kubelint_net.model.violation import Problem, problem
from kubelint_net.readers.shared.repeats import set_twice

_NETWORK_VARIABLE = Pattern(
    r"^(?:KUBE|FLANNEL|DOCKER_NETWORK|ETCD_(?:LISTEN|ADVERTISE|INITIAL)|IPADDR|NETMASK|PREFIX)"
)


def repeated_variables(environment: Environment) -> Iterator[Problem]:
    for earlier, later in environment.repeats:
        if _NETWORK_VARIABLE.search(later.name.value):
            yield from set_twice(later.name.value, earlier.value, later.value)


def misspelt_variables(variables: dict[str, Variable], used: Collection[str]) -> Iterator[Problem]:
    """Variables with flags that no command line uses, where a like name is used and never set."""
    unset = [name for name in used if name not in variables]
    for name, variable in variables.items():
        is_lost = unset and name not in used and variable.value.value.startswith("-")
        if is_lost and (likely := closest(name, unset, 0.92)):
            message = f"the unit does not pass {name} on, so its flags have no effect"
            yield problem("unknown-key", variable.name.at, message, f"write {likely}")
