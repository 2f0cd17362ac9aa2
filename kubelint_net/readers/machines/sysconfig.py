"""The environment files of hand-built clusters, known by their variables wherever they lie."""

from __future__ import annotations

import re
from typing import NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.unit import Environment, Variable
from kubelint_net.expand.env_files import is_env_file, load_environment
from kubelint_net.model.facts.base import Topic, Unknown
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.sorting import grouped
from kubelint_net.readers import components
from kubelint_net.readers.components import Component, apiserver
from kubelint_net.readers.components.dialect import kubernetes_dialect
from kubelint_net.readers.framework.reading import Reading
from kubelint_net.readers.machines.systemd.starts import is_ours
from kubelint_net.readers.shared.proxies import read_proxy_variables
from kubelint_net.readers.shared.variables import misspelt_variables, repeated_variables
from kubelint_net.syntax.flags import Flag, Flags
from kubelint_net.syntax.text import HOLE, Text
from kubelint_net.syntax.words import split_words


class Convention(NamedTuple):
    """How a package's unit turns variables into a command line. All are regular expressions.

    `flags` hold flags, and each variable of `values` holds one flag's value. Unless `by_content`,
    the variables are too common to tell the program without the file's name.
    """

    component: Component
    file_name: str
    flags: str
    values: tuple[tuple[str, str], ...] = ()
    by_content: bool = True


CONVENTIONS = (
    Convention(
        components.APISERVER,
        "apiserver",
        r"KUBE_(API_(ADDRESS|PORT|ARGS)|ETCD_SERVERS|SERVICE_ADDRESSES|ADMISSION_CONTROL"
        r"|ADVERTISE_ADDR|APISERVER_(OPTS|ARGS))",
    ),
    Convention(components.CONTROLLER_MANAGER, "controller", r"KUBE_CONTROLLER_MANAGER_(ARGS|OPTS)"),
    Convention(components.SCHEDULER, "scheduler", r"KUBE_SCHEDULER_(ARGS|OPTS)"),
    Convention(components.PROXY, "proxy", r"KUBE_PROXY_(ARGS|OPTS)"),
    Convention(
        components.KUBELET,
        "kubelet|kubeadm-flags",
        r"KUBELET_(ADDRESS|HOSTNAME|API_SERVER|(\w+_)?ARGS|OPTS)",
    ),
    Convention(
        components.SCHEDULER._replace(dialect=kubernetes_dialect("each Kubernetes component")),
        "^config$",
        r"KUBE_(LOGTOSTDERR|LOG_LEVEL|ALLOW_PRIV|MASTER)",
    ),
    Convention(
        components.FLANNELD,
        "flannel",
        r"FLANNELD?_(OPTIONS|OPTS)",
        values=(
            ("FLANNEL_ETCD", "etcd-endpoints"),
            ("FLANNEL_ETCD_KEY", "etcd-prefix"),
            (r"FLANNEL_(ETCD_(?:ENDPOINTS|PREFIX))", r"\1"),
            (r"FLANNELD_(?!OPT)(\w+)", r"\1"),
        ),
    ),
    Convention(
        components.ETCD,
        "etcd",
        r"ETCD_(OPTS|ARGS)",
        values=((r"ETCD_(NAME|PROXY|(?:LISTEN|ADVERTISE|INITIAL)_\w+)", r"\1"),),
        by_content=False,
    ),
    Convention(
        components.DOCKER,
        r"^docker(-network)?(\.\w+)?$",
        r"OPTIONS|DOCKER_(NETWORK_OPTIONS|OPTS)",
        by_content=False,
    ),
)
_PACKAGED_NAMES = (
    "KUBE_SERVICE_ADDRESSES",
    "KUBE_ETCD_SERVERS",
    "KUBE_API_ARGS",
    "KUBELET_ARGS",
    "KUBELET_EXTRA_ARGS",
    "KUBELET_HOSTNAME",
    "KUBE_PROXY_ARGS",
    "KUBE_CONTROLLER_MANAGER_ARGS",
    "FLANNEL_OPTIONS",
)
_SOURCED = Pattern(r"(?m)^[ \t]*export\s")


def read(file: File, reading: Reading) -> None:
    """With the packaged unit, unless the project has a unit for it."""
    if not is_env_file(file) or any(map(is_ours, reading.units_loading(file))):
        return
    may_be_sourced = "default/" in file.path or _SOURCED.search(file.text.value)
    named = [each for each in CONVENTIONS if re.search(each.file_name, file.name)]
    environment = load_environment(file, surely_systemd=bool(named) and not may_be_sourced)
    own = {
        n: v
        for n, v in environment.variables.items()
        if not any(re.fullmatch(c.flags, n) for c in CONVENTIONS)
    }
    unset = [name for name in _PACKAGED_NAMES if name not in environment.variables]
    problems = [*environment.problems, *repeated_variables(environment)]
    problems += misspelt_variables(own, unset)
    for convention in CONVENTIONS:
        if not _is_recognised(convention, environment, file, by_name=convention in named):
            continue
        out = reading.part(file, convention.component.name)
        out.report(*problems)
        problems = []
        flags = conventional_flags(
            convention, environment, None if environment.variables else file.text[:1]
        )
        # Under another name it may be another program's file, so no default is assumed.
        flags.complete &= convention in named
        if not environment.complete:
            out.add(Unknown(at=flags.anchor.at, topic=Topic.SETTING, reported=True))
        if convention.component is components.APISERVER and _is_shared(file, environment):
            out.report(*flags.problems)
            apiserver.read_overrides(flags, out)
        else:
            convention.component.judge(flags, out)
        read_proxy_variables(environment.variables, convention.component.name, out)


def _is_shared(file: File, environment: Environment) -> bool:
    """Every machine has `config`, so etcd's address in it starts no API server."""
    flags = convention_of(components.APISERVER).flags
    own = {name for name in environment.variables if re.fullmatch(flags, name)}
    return file.name == "config" and own == {"KUBE_ETCD_SERVERS"}


def convention_of(component: Component) -> Convention:
    return next(each for each in CONVENTIONS if each.component is component)


def _is_recognised(
    convention: Convention, environment: Environment, file: File, *, by_name: bool
) -> bool:
    patterns = "|".join((convention.flags, *(pattern for pattern, _ in convention.values)))
    known = [name for name in environment.variables if re.fullmatch(patterns, name)]
    if by_name or not known:  # a variable may be written and yet lost, which is a finding
        return by_name and bool(known or re.search(rf"(?m)^(?:{patterns})=", file.text.value))
    written = rf"(?m)^[ \t]*(?:{patterns})=\W?(?:-|http)"
    is_plausible = convention.by_content and not file.name.startswith(".env")
    return is_plausible and bool(re.search(written, file.text.value))


def conventional_flags(
    convention: Convention, environment: Environment, anchor: Text | None = None
) -> Flags:
    """The command line that the package's own unit would build."""
    variables = list(environment.variables.values())
    by_kind = grouped(variables, lambda each: _holds_flags(convention, each))
    holding_flags, others = by_kind.get(True, []), by_kind.get(False, [])
    # The catch-all variable comes last on the command line, so its flags win.
    holding_flags.sort(key=lambda each: each.name.value.endswith(("ARGS", "OPTS", "OPTIONS")))
    runs = [split_words(variable.value) for variable in holding_flags]
    anchor = (holding_flags or variables)[-1].name if anchor is None else anchor
    flags = convention.component.parse(runs, anchor)
    flags.flags[:0] = value_flags(convention, others)
    flags.complete &= environment.complete
    return flags


def _holds_flags(convention: Convention, variable: Variable) -> bool:
    """A variable of the user's own counts too: their unit will pass it on."""
    name = variable.name.value
    owners = [each for each in CONVENTIONS if re.fullmatch(each.flags, name)]
    is_value = any(re.fullmatch(pattern, name) for pattern, _ in convention.values)
    looks_like_flags = variable.value.value.startswith(("-",) if is_value else ("-", HOLE))
    return convention in owners if owners else looks_like_flags


def value_flags(convention: Convention, variables: list[Variable]) -> list[Flag]:
    return [
        Flag(_flag_name(match.expand(flag)), variable.value, variable.name)
        for pattern, flag in convention.values
        for variable in variables
        if (match := re.fullmatch(pattern, variable.name.value)) and _is_value(variable.value)
    ]


def _flag_name(name: str) -> str:
    return name.lower().replace("_", "-")


def _is_value(text: Text) -> bool:
    return bool(text) and not text.value.startswith("-")
