"""The allow-list: the words that may be shown anywhere, and the keys whose values may."""

from __future__ import annotations

import re
from enum import Enum, auto

from kubelint_net.model.pattern import Pattern


class Holds(Enum):
    """What a key's name says of its value."""

    SECRET = auto()
    UNKNOWN = auto()
    NAMES = auto()
    SETTINGS = auto()


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# A key is judged by its last word, in the singular.
_KEYS_OF_NAMES = _words("""
    addr address arch backend balancer block bridge cgroup cidr class cloud cluster cni config
    controlplane dev device dir disable dns domain driver effect encapsulation endpoint etcd
    family file gateway group host hostname iface image interface ip kind known kubeconfig level
    loadbalancer manager master mode name nameserver namespace net network node nodename
    override path peer plane plugin policy pool port proto protocol provider proxy range region
    restart role runtime san scheduler server service socket state subnet type url user username
    version vip worker zone
""")
_KEYS_OF_SETTINGS = _words("""
    arg argument cmd command env environment exec execstart execstartpre flag gate label opt
    option set tag
""")
_KEYS_OF_FILES = _words("file path dir")
_SECRET_KEY = Pattern(r"pass|pwd|secret|token|credential|psk|\b(?:pw|pin)\b| key\b")
# Words of scripts and of configs that have no `key: value`. Some come before a name.
BEFORE_A_NAME = _words("backend dev frontend interface listen server ssh vrrp_instance")
_PLAIN_WORDS = BEFORE_A_NAME | _words("""
    true false yes no on off none null auto always never enabled disabled default localhost
    tcp udp http https ipv4 ipv6 ipvs iptables nftables vxlan host-gw wireguard bgp arp
    sudo sh bash env export local readonly declare set source exec eval echo printf cat tee sed
    curl wget cp mv scp sshpass if then else fi for in do done eof nohup systemctl
    kubeadm kubectl kubelet kube-apiserver kube-controller-manager kube-scheduler kube-proxy
    kube-system kube-vip kubernetes k3s rke2 k3sup talosctl helm docker dockerd containerd
    etcd etcdctl flannel flanneld calico cilium metallb coredns hyperkube
    init join agent install upgrade apply create run start mk put phase config gen manifest pod
    bind check mode balance ip route add via forward nameserver virtual_router_id
    netmask real_server virtual_server
    resource variable module private_network public_network :private_network :public_network
    kubernetescluster owned shared !ref !sub on-failure
""")
_HOST = r"[a-z0-9*.-]*\.(?:com|org|net|io|dev|local|lan|home|internal|example|test|svc|arpa)\.?"
_NUMBERS = r"\d{1,5}(?:[.:/-]{1,2}\d{1,5})*[./]?"
_IPV6 = r"(?=[^-]*:[^-]*:)(?:[0-9a-fA-F]{0,4}[:./-])+[0-9a-fA-F]{0,4}"
_PLAIN = Pattern(
    rf"""
      v?{_NUMBERS} | :\d{{1,5}} | /\d{{1,3}} | {_IPV6} | {_HOST}(?::\d+|/[a-z0-9/-]+)?
    | (?:\.{{1,2}}|~|0|(?:\#!)?/(?:etc|usr|var|opt|run|root|home|tmp|srv|s?bin|dev|vagrant))
      /[\w./-]*
    | [\w./-]+\.(?:ya?ml|json|conf|cfg|ini|sh|env|service|pem|crt)
    | (?:eth|ens|eno|enp\d+s|bond|br|wlan|docker|cni)[\d.]+
    | (?:var|local|module|data|each|count|\w+\.vm)\.[\w.]+
    | (?:aws|openstack)_[a-z0-9_]+(?:\.[\w.]+)?
    | \$(?:[a-z][a-z_]*\d?|\d)(?:[:/]\d{{1,5}})?
    | [^\w\s]{{1,2}}
    """,
    re.VERBOSE,
)
_NAME = Pattern(r"[\w.*/-]*(?::v?[\d.]+)?")


def holds(key: str) -> Holds:
    words = re.findall(r"[A-Z]+s?(?![a-z])|[A-Z]?[a-z]+", re.sub(r"v[46]$", "", key))
    last = words[-1].lower() if words else ""
    forms = {last, last.removesuffix("s"), last.removesuffix("es")}
    if _SECRET_KEY.search(" ".join(words).lower()) and not forms & _KEYS_OF_FILES:
        return Holds.SECRET
    if forms & _KEYS_OF_NAMES:
        return Holds.NAMES
    is_exec = key.startswith("Exec")
    return Holds.SETTINGS if is_exec or forms & _KEYS_OF_SETTINGS else Holds.UNKNOWN


def is_key(word: str) -> bool:
    """Whether a word before `:` or `=` is spelt as keys are, and not as random text is."""
    plain = re.sub(r"(?i)k[038]s|rke2|ec2|v[46]|l2|x509", "_", word)
    return not any(
        re.search(r"\d[A-Za-z]|(?:[A-Z][a-z]?){6}[a-z]|[a-z]{28}", part) and not part.isupper()
        for part in re.split(r"[_./-]", plain)
    )


def is_plain(word: str) -> bool:
    """An address, a small number, a path or a well-known word."""
    return word.lower() in _PLAIN_WORDS or bool(_PLAIN.fullmatch(word))


def is_name(word: str) -> bool:
    """What a key of names is expected to hold."""
    return bool(_NAME.fullmatch(word))
