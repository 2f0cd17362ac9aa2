"""What each program makes of its flags, wherever they were written."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from kubelint_net.readers.collector import Collector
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
from kubelint_net.syntax.flags import Dialect, Flags


class Component(NamedTuple):
    dialect: Dialect
    read: Callable[[Flags, Collector], None]

    @property
    def name(self) -> str:
        return self.dialect.program

    def judge(self, flags: Flags, out: Collector) -> None:
        out.report(*flags.problems)
        self.read(flags, out)


APISERVER = Component(apiserver.DIALECT, apiserver.read)
CONTROLLER_MANAGER = Component(controller_manager.DIALECT, controller_manager.read)
SCHEDULER = Component(kubernetes_dialect("kube-scheduler"), apiserver.read_client)
KUBELET = Component(kubelet.DIALECT, kubelet.read)
PROXY = Component(proxy.DIALECT, proxy.read)
ETCD = Component(etcd.DIALECT, etcd.read)
FLANNELD = Component(flanneld.DIALECT, flanneld.read)
DOCKER = Component(docker.DIALECT, docker.read)
