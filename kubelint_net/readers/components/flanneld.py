from __future__ import annotations

from kubelint_net.model.facts.base import Topic
from kubelint_net.readers.collector import Collector
from kubelint_net.syntax.flags import Dialect, Flags

DIALECT = Dialect(
    "flanneld",
    one_dash=True,
    switches=frozenset(("ip-masq", "kube-subnet-mgr", "logtostderr", "iptables-forward-rules")),
    bare_word_effect="up to v0.7.1 it exits, and later it ignores this and every flag after it",
    word_flags=((r"(?:eth|en|em|p\d|bond|br|team|wl|ib|vlan|tun|wg)[\w.-]*|[\d.]{7,}", "--iface"),),
)


def read(flags: Flags, out: Collector) -> None:
    out.link(*out.urls(flags.get("etcd-endpoints")))
    out.address(flags.get("public-ip"), Topic.SETTING)
