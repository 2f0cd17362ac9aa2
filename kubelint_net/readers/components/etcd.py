from __future__ import annotations

from kubelint_net.model.facts.endpoints import Advertised
from kubelint_net.readers.collector import Collector, comma_list
from kubelint_net.syntax.flags import Dialect, Flags

DIALECT = Dialect(
    "etcd",
    one_dash=True,
    switches=frozenset(("client-cert-auth", "peer-client-cert-auth", "auto-tls", "enable-v2")),
    bare_word_effect="it refuses to start",
)


def read(flags: Flags, out: Collector) -> None:
    out.urls(flags.get("listen-peer-urls"))
    listening = out.urls(flags.get("listen-client-urls"))
    clients = out.urls(flags.get("advertise-client-urls"))
    out.link(*clients)
    serves_others = any(not url.is_loopback for url in listening)
    if not any(url.is_routable for url in clients):
        for url in clients[:1]:
            if url.is_wildcard or serves_others:
                out.add(Advertised(at=url.at, target=url, what="etcd's client URL", harmless=True))
    members = [member.partition("=") for member in comma_list(flags.get("initial-cluster"))]
    peers = [url for _, text in members for url in out.urls(text)]
    # Members that all dial loopback share one machine, and one member dials nobody.
    is_spread = len({name.value for name, _ in members}) > 1 and any(p.is_routable for p in peers)
    for url in out.urls(flags.get("initial-advertise-peer-urls")):
        if url.is_wildcard or is_spread:
            out.add(Advertised(at=url.at, target=url, what="etcd's peer URL"))
