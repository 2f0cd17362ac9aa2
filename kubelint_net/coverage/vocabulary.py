"""What the names around an address say that it is."""

from __future__ import annotations

import re
from typing import NamedTuple

from kubelint_net.coverage.positions import Position
from kubelint_net.model.coverage import Meaning
from kubelint_net.model.pattern import Pattern


def _any(words: str) -> Pattern:
    """Whole words, where `_` stands for a blank that may be missing."""
    return Pattern(rf"\b(?:{'|'.join(words.split()).replace('_', ' ?')})\b")


_RANGE = "(?:ip_)?(?:cidr|subnet|net|network|nw|range|addresses|prefix)(?:e?s)?"
_NODE = "master|worker|node|minion|slave|controller|control(?:_plane)?|cp|etcd|agent"

# They say that a value is an address, and leave it to the name above to say whose.
_PLAIN = _any(
    "ips? addr address(?:es)? cidrs? blocks? ranges? prefix(?:es)? list host hosts private public "
    "internal static fixed primary first start last stop end config spec url"
)
_NO_CONCERN = _any(
    "allow allowed allowlist whitelist deny denied blocked trust trusted authori[sz]ed source "
    "destination firewall ufw iptables security_groups? sg nsg acls? rules? ingress egress except "
    "exclude excluded ignored? routes? gateway gw router peers? neighbors? no_proxy masq "
    "name_?servers? resolvers? upstreams? forward(?:ers?)? ntp nfs smb nas syslog smtp ldap "
    "mask netmask versions? image tag registry harbor mirrors? examples? description doc help "
    "sans? vpn wireguard wg bmc ipmi bastion jump ecs rds db database mysql postgres(?:ql)? redis "
    "mongo(?:db)? ceph storage docker bip scrape targets? monitors? host_aliases msg expected "
    "assert usage user_agent"
)
_RANGES = {
    Meaning.POD: _any(
        rf"pods?_(?:network_|secondary_)?{_RANGE} {_RANGE}_pods? pods "
        "cluster_(?:secondary_range|cidrs?|network(?!_services)) "
        rf"(?:flannel|calico|cilium|weave|overlay|cni)_(?:pool_|default_)?{_RANGE} native_routing"
    ),
    Meaning.SERVICE: _any(
        rf"(?:service|svc)s?_(?:cluster_|network_|secondary_)?{_RANGE} {_RANGE}_(?:service|svc)s? "
        "services portal_net"
    ),
    Meaning.LB_POOL: _any(
        rf"metal_lb (?:lb|load_balancer|vip)_(?:ip_)?(?:pools?|{_RANGE}) address_pools?"
    ),
    Meaning.NODE_NETWORK: _any(
        rf"(?:{_NODE}|machine|host|vm|valid|private|lan|k8s|kube(?:rnetes)?)s?_(?:ip_)?{_RANGE} "
        "vpc vnet subnets? subnetwork (?:virtual|libvirt)_network network_cidr address_space"
    ),
}
_ADDRESSES = {
    Meaning.DNS: _any("(?:cluster|kube|core|sky)_dns dns_(?:service|svc|cluster)_ip dns_server_ip"),
    Meaning.VIP: _any(
        "vips? virtual_ip(?:address)?(?:es|s)? floating_ip api_?server k8s_service_host "
        "(?:control_plane|cluster|api|kube|k8s|master)_(?:lb_)?(?:endpoint|lb) api_(?:ip|address)"
    ),
    Meaning.NODE: _any(
        rf"(?:kube|k8s)?(?:{_NODE})s?(?:ips?)? servers?_ips? advertise_address internal_ip "
        "private_network (?:eth|ens|enp)_ip"
    ),
}
_NODE_NAMES = _any(rf"(?:kube|k8s|all)?(?:{_NODE})s? k8s k3s k0s rke kube kubernetes talos")
_HOST_FOLDERS = _any(rf"(?:{_NODE}|host|machine)s? talos")
_INTERFACE = _any("interfaces? ifconfig ethernets bonds")
_LOGIN = _any("ansible_(?:ssh_)?host ssh open_ssh")
# A name that has only these beside its role's words can mean nothing else.
_SURE = {
    Meaning.POD: rf"pods? ?(?:network ?|secondary ?)?{_RANGE}|{_RANGE} pods|cluster ?cidrs?"
    r"|cluster network cidr",
    Meaning.SERVICE: rf"(?:service|svc)s? ?(?:cluster ?|network ?|secondary ?)?{_RANGE}"
    rf"|{_RANGE} services",
    Meaning.DNS: r"cluster ?dns(?: (?:svc|service|server))?|dns (?:service|svc) ip",
    Meaning.NODE_NETWORK: rf"(?:nodes?|machine) ?(?:network ?)?{_RANGE}",
}
_NEUTRAL = _any(
    "kube kubernetes k8s k3s k0s rke aks eks gke okd ocp openshift talos kubeadm cluster default "
    "apiserver network networking cidrs? blocks? ranges? list ips? address var env"
)


class Guess(NamedTuple):
    """`depth` is the place of `name` among the position's names.

    With `is_sure` the name can mean nothing else. With `needs_cluster` any network has such names.
    """

    role: Meaning | None
    name: str
    depth: int
    is_sure: bool = False
    needs_cluster: bool = False


def phrase(*names: str) -> str:
    """`pod cidr` for `podIPv4CIDR`."""
    text = re.sub(r"(?i:ipv)[46]|(?<![A-Za-z])[vV][46](?![a-z])", " ", " ".join(names))
    words = re.findall(r"(?i:k[038]s)|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)
    return " ".join(words).lower()


def guess(position: Position, value: str, path: str) -> Guess | None:
    """None for an address that is no concern of a cluster's network."""
    names = position.names
    depth = next(
        (i for i in reversed(range(len(names))) if _PLAIN.sub("", phrase(names[i])).strip()),
        max(len(names) - 1, 0),
    )
    name, own = ".".join(names[depth:]), phrase(*names[depth:])
    is_range = "-" in value or ("/" in value and not _has_host_bits(value))
    for role, words in _SURE.items():
        fits = (role is Meaning.DNS) != ("/" in value)
        if fits and _is_only(words, own) and not _NO_CONCERN.search(phrase(*names[-3:depth])):
            return Guess(role, name, depth, is_sure=not _is_operand(position.line, value))
    if _NO_CONCERN.search(phrase(*names[-4:])) or _is_talk(position.line):
        return None
    if is_range and "ipam" in phrase(*names[:depth]).split():
        return Guess(Meaning.POD, name, depth)
    tables = [_RANGES] if is_range else [_ADDRESSES, _RANGES] if "/" in value else [_ADDRESSES]
    for role, pattern in (each for table in tables for each in table.items()):
        if pattern.search(own):
            is_common = role in (Meaning.NODE, Meaning.NODE_NETWORK, Meaning.VIP)
            return Guess(role, name, depth, needs_cluster=is_common)
    return _by_surroundings(position, value, path, Guess(None, name, depth, False, True), is_range)


def _by_surroundings(
    position: Position, value: str, path: str, plain: Guess, is_range: bool
) -> Guess | None:
    """A name such as `ip` or `addresses` takes its meaning from what is around it."""
    own = phrase(plain.name)
    around = phrase(*position.names, *position.titles)
    is_plain = not _PLAIN.sub("", own).strip()
    if is_range:
        for role in (Meaning.LB_POOL, Meaning.NODE_NETWORK):
            if _RANGES[role].search(around):
                return plain._replace(role=role)
        is_clusters = "Cluster" in position.kind and "cidr" in own
        return plain if (own and is_plain) or is_clusters else None
    if own.endswith("cluster ip") and "dns" in path.lower():
        return plain._replace(role=Meaning.DNS)
    if position.line.partition(value)[2].startswith(":6443"):
        return plain._replace(name="the API server's address")
    if not position.line.partition(value)[0].strip():  # as in a hosts file or an inventory
        return plain._replace(role=Meaning.NODE) if _NODE_NAMES.search(around) else None
    if not _PLAIN.search(phrase(*position.names[-1:])):
        return None
    is_on_interface = "/" in value or _INTERFACE.search(around)
    if is_on_interface and _HOST_FOLDERS.search(phrase(path)):
        return plain._replace(role=Meaning.NODE)
    is_machine = is_plain or is_on_interface or _LOGIN.search(own)
    is_node = is_machine and _NODE_NAMES.search(phrase(around, position.line))
    return plain._replace(role=Meaning.NODE) if is_node else None


def _is_only(words: str, name: str) -> bool:
    rest, count = re.subn(rf"\b(?:{words.replace('_', ' ?')})\b", "", name, count=1)
    return bool(count) and not _NEUTRAL.sub("", rest).strip()


def _has_host_bits(value: str) -> bool:
    """As an interface's address has. The test is rough, since the value may be malformed."""
    address, _, prefix = value.partition("/")
    last = address.rpartition(".")[2]
    if ":" in address:
        return not address.endswith(":")
    return int(last) % 2 ** min(max(32 - int(prefix), 0), 8) != 0 and int(last) < 256


def _is_operand(line: str, value: str) -> bool:
    """Whether the name gets something that is worked out from the value, such as a subnet."""
    before, _, after = line.partition(value)
    call = re.search(r"(\w+)\([^()]*$", before)
    is_argument = call and not re.search(r"(?i)default|fetch|get|env|optional|coalesce", call[1])
    return bool(is_argument or re.match(r"""["']?\s*[|+.]""", after))


def _is_talk(line: str) -> bool:
    """A message for the user, and no setting."""
    return bool(re.match(r"\s*@?(?:echo|printf?|puts|log\w*|info|warn)\b[^>|]*$", line))
