"""Suggest a range that collides with nothing in the cluster."""

from __future__ import annotations

from kubelint_net.model.cluster import Cluster
from kubelint_net.model.facts.endpoints import Vip
from kubelint_net.model.facts.nodes import Node
from kubelint_net.model.facts.ranges import Range, Relation, Role
from kubelint_net.model.facts.services import KubeletDns, Service

# Where to look, in turn: the customary ranges first.
_CUSTOMARY = {Role.POD: ("10.244.0.0/14", "10.128.0.0/9"), Role.SERVICE: ("10.96.0.0/11",)}
_PRIVATE = {4: ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"), 6: ("fd00:10::/32", "fd00::/8")}
_USUAL_BRIDGE = "172.17.0.0/16"  # container runtimes take it, whether a file says so or not
# No netmask is known for a bare address, so keep well clear of it.
_CLEARANCE = {4: 16, 6: 64}


def move_advice(cluster: Cluster, moved: Range) -> str:
    what, free = moved.noun, _free_range(cluster, moved)
    if moved.role is Role.BRIDGE:  # it is given as the bridge's own address
        what, free = "bridge network", free and free.replace(".0/", ".1/")
    advice = f"{'set' if moved.at.default else 'change'} the {what} to a free one"
    advice += f", such as {free}" if free else ""
    addressed = (*cluster.all(Service), *cluster.all(KubeletDns))
    if moved.role is Role.SERVICE and any(not each.at.default for each in addressed):
        advice += ", and move each fixed clusterIP and the kubelets' cluster DNS into it"
    return f"{advice}; {moved.remedy}" if moved.remedy else advice


def _free_range(cluster: Cluster, moved: Range) -> str | None:
    from netaddr import IPNetwork, IPSet

    version, prefix = moved.network.version, moved.network.prefixlen
    if moved.relation is Relation.ASSUMED:  # far wider than a cluster needs
        prefix = max(prefix, 16)
    ips = [address.ip for node in cluster.all(Node) for address in node.own_addresses]
    ips += (vip.ip for vip in cluster.all(Vip))
    nearby = {ip.packed[: _CLEARANCE[ip.version] // 8]: ip for ip in ips}.values()
    taken = IPSet(IPNetwork(f"{ip}/{_CLEARANCE[ip.version]}").cidr for ip in nearby)
    ranges = (each for each in cluster.all(Range) if each.relation is not Relation.ASSUMED)
    taken.update(IPSet([_USUAL_BRIDGE, *(str(each.network) for each in ranges)]))
    customary = _CUSTOMARY.get(moved.role, ()) if version == 4 else ()
    for block in (*customary, *_PRIVATE[version]):
        for free in (IPSet([block]) - taken).iter_cidrs():
            if free.prefixlen <= prefix:
                return f"{free.network}/{prefix}"
    return None
