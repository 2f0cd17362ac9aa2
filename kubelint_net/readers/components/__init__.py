"""What each program makes of its flags, wherever they were written."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kubelint_net.model.pattern import Pattern
from kubelint_net.model.violation import Problem
from kubelint_net.readers.components import (
    apiserver,
    controller_manager,
    docker,
    etcd,
    flanneld,
    kubelet,
    proxy,
)
from kubelint_net.readers.components.dialect import kubernetes_dialect
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.shared.repeats import set_twice
from kubelint_net.syntax.flags import Dialect, Flags, parse_flags
from kubelint_net.syntax.launchers import program_name
from kubelint_net.syntax.text import Text

# Network flags that take one value, so that a second silently replaces the first.
_SINGLE = Pattern(
    r"--?(service-cluster-ip-range|cluster-cidr|cluster-domain|advertise-address|bind-address|bip"
    r"|node-ip|hostname-override|etcd-prefix|secure-port|pod-network-cidr|service-cidr)="
)


class Component(NamedTuple):
    """`programs` matches the names that it is started by."""

    dialect: Dialect
    read: Callable[[Flags, Collector], None]
    programs: str

    @property
    def name(self) -> str:
        return self.dialect.program

    def parse(self, runs: list[list[Text]], anchor: Text) -> Flags:
        """Each of `runs` was written in one place. A later place may override on purpose."""
        flags = parse_flags([word for run in runs for word in run], self.dialect, anchor)
        flags.problems += (found for run in runs for found in repeated_flags(run))
        return flags

    def judge(self, flags: Flags, out: Collector) -> None:
        out.report(*flags.problems)
        self.read(flags, out)


APISERVER = Component(apiserver.DIALECT, apiserver.read, "(kube-)?apiserver")
CONTROLLER_MANAGER = Component(
    controller_manager.DIALECT, controller_manager.read, "(kube-)?controller-manager"
)
SCHEDULER = Component(
    kubernetes_dialect("kube-scheduler"), apiserver.read_client, "(kube-)?scheduler"
)
KUBELET = Component(kubelet.DIALECT, kubelet.read, "kubelet(-wrapper)?")
PROXY = Component(proxy.DIALECT, proxy.read, "(kube-)?proxy")
ETCD = Component(etcd.DIALECT, etcd.read, "etcd(2|-member|-wrapper)?")
FLANNELD = Component(flanneld.DIALECT, flanneld.read, "flanneld(-start)?|flannel-wrapper")
DOCKER = Component(docker.DIALECT, docker.read, "docker(d|d?-current|d-latest)?")
_ALL = (APISERVER, CONTROLLER_MANAGER, SCHEDULER, KUBELET, PROXY, ETCD, FLANNELD, DOCKER)
# Without hyperkube before them, these are other programs' names.
_SHORT_NAMES = ("apiserver", "controller-manager", "scheduler", "proxy")


def by_program(name: str) -> Component | None:
    found = (each for each in _ALL if re.fullmatch(each.programs, name))
    return None if name in _SHORT_NAMES else next(found, None)


def identify(words: list[Text]) -> tuple[Component, list[Text]] | None:
    """The component that a command line starts, and its arguments."""
    names = [program_name(word) for word in words[:2]]
    match names:
        case ["hyperkube", name]:
            component, start = by_program(name) or by_program(f"kube-{name}"), 2
        case ["docker" | "docker-current", verb]:
            component, start = DOCKER if verb in ("daemon", "d") else None, 2
        case [name, *_] if name != "docker":
            component, start = by_program(name), 1
        case _:
            return None
    if component is ETCD and names[1:] in (["gateway"], ["grpc-proxy"]):
        return None
    return (component, words[start:]) if component else None


def repeated_flags(words: list[Text]) -> Iterator[Problem]:
    seen: dict[str, Text] = {}
    for word in words:
        if match := _SINGLE.match(word.value.replace("_", "-")):
            value = word[match.end() :]
            yield from set_twice(f"--{match[1]}", seen.get(match[1]), value)
            seen[match[1]] = value
