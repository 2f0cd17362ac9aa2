from __future__ import annotations

import re

from kubelint_net.model.facts.base import Precedence, Topic
from kubelint_net.model.facts.nodes import Node, NodeRole
from kubelint_net.model.facts.services import KubeletDns
from kubelint_net.model.paths import machine
from kubelint_net.readers.collector import Collector, comma_list
from kubelint_net.readers.components.apiserver import read_client
from kubelint_net.readers.components.dialect import kubernetes_dialect
from kubelint_net.syntax.flags import Flags
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text

DIALECT = kubernetes_dialect(
    "kubelet",
    "fail-swap-on register-node require-kubeconfig rotate-certificates anonymous-auth "
    "serialize-image-pulls",
)
# Where a kubelet's setting may come from, from the weakest to the strongest.
INSTALLER, CONFIG_FILE, FLAG = range(3)


def read(flags: Flags, out: Collector, name: Text | None = None) -> None:
    read_client(flags, out)
    out.address(flags.get("address"), Topic.SETTING)
    read_dns([item for text in flags.all("cluster-dns") for item in comma_list(text)], FLAG, out)
    name = flags.get("hostname-override") or name
    texts = comma_list(flags.get("node-ip"))
    if name and not texts and re.fullmatch(r"[0-9]+(\.[0-9]+){3}", name.value):
        texts = [name]
    addresses = out.addresses([text.strip() for text in texts], Topic.NODE)
    if name and is_marked(name.value):
        name = None
    if name or addresses:
        at = name.at if name else addresses[0].at
        roles = frozenset({NodeRole.WORKER})
        out.add(
            Node(
                at=at,
                name=str(name or ""),
                addresses=addresses,
                roles=roles,
                machine=machine(at.path),
            )
        )


def read_dns(texts: list[Text], source: int, out: Collector) -> None:
    if not texts:
        return
    precedence = Precedence("kubelet DNS", (source, ""))
    addresses = out.addresses([text.strip() for text in texts], Topic.KUBELET_DNS)
    # With one address unknown the list says nothing, but it still hides the weaker sources.
    known = addresses if len(addresses) == len(texts) else ()
    out.add(KubeletDns(at=texts[0].at, addresses=known, precedence=precedence))
