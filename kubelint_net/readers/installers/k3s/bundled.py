"""What a server brings with it, and the settings that all servers must share."""

from __future__ import annotations

from kubelint_net.model.facts.endpoints import LocalProxy
from kubelint_net.model.facts.nodes import NodeSetting, ServerSettings
from kubelint_net.model.facts.pod_network import NO_NETWORK
from kubelint_net.readers.addons.flannel.backend import read_encapsulation
from kubelint_net.readers.framework.collector import Collector
from kubelint_net.readers.shared.installed_network import install_network, install_proxy
from kubelint_net.syntax.flags import Flags
from kubelint_net.syntax.templates import is_marked
from kubelint_net.syntax.text import Text

K3S, RKE2 = "k3s", "RKE2"
API_PORT, _LOCAL_PORT = 6443, 6444
# Upstream's `CriticalControlArgs`, but for the ranges and the DNS, which have their own rules.
_OFF = "false"
_OF_BOTH = {"disable-cloud-controller": _OFF, "embedded-registry": _OFF}
_SHARED = {
    RKE2: _OF_BOTH,
    K3S: {
        "flannel-backend": "vxlan",
        "disable-network-policy": _OFF,
        "flannel-ipv6-masq": _OFF,
        "flannel-external-ip": _OFF,
        "disable-helm-controller": _OFF,
        "secrets-encryption": _OFF,
        **_OF_BOTH,
    },
}


def read_bundled(flags: Flags, proxy_flags: Flags, tool: str, out: Collector) -> None:
    remedy = "set `cni: none`" if tool == RKE2 else "set `flannel-backend` to `none`"
    install_network(_network(flags, tool), tool, f"{remedy} on every server", out)
    if tool == K3S:
        read_encapsulation(flags.get_or("flannel-backend", "vxlan", tool), out)
    switch = flags.get_or("disable-kube-proxy", "false", tool)
    runs = None if is_marked(switch.value) else not flags.is_on("disable-kube-proxy")
    mode = proxy_flags.get_or("proxy-mode", "iptables", tool)
    install_proxy(switch, runs, mode, out, "remove `disable-kube-proxy`")
    local = flags.get_or("lb-server-port", str(_LOCAL_PORT), tool)
    own, api = out.number(local, quiet=True), api_port(flags, tool, out)
    ports = (own, api, api + 1) if own and api else None
    out.add(LocalProxy(at=local.at, owner=f"{tool}'s balancer", ports=ports))


def api_port(flags: Flags, tool: str, out: Collector) -> int | None:
    return out.number(flags.get_or("https-listen-port", str(API_PORT), tool), quiet=True)


def read_shared_settings(flags: Flags, tool: str, out: Collector) -> None:
    """A default stands at the place that says which server is joined."""
    joined = flags.get("server") or flags.get("datastore-endpoint")
    anchor, values = flags.get("server") or flags.anchor, {}
    for name, usual in _SHARED[tool].items():
        text = flags.get(name) or (anchor.standing_for(usual, tool) if flags.complete else None)
        if text and not is_marked(text.value):
            value = str(flags.is_on(name)).lower() if usual == _OFF else text.value
            values[name] = NodeSetting(value, text.at)
    disabled = flags.items("disable")
    if tool == K3S and flags.complete and not any(is_marked(each.value) for each in disabled):
        # Old releases have `no-deploy` for this.
        off = [t for t in (*disabled, *flags.items("no-deploy")) if t.value.strip() == "servicelb"]
        place = next(iter(off), anchor.standing_for("", tool))
        values["disable"] = NodeSetting("servicelb" if off else "without servicelb", place.at)
    out.add(ServerSettings(at=anchor.at, owner=tool, values=values, joins=bool(joined)))


def _network(flags: Flags, tool: str) -> Text:
    if tool == RKE2:  # Multus is listed before the one that it wraps
        return (flags.items("cni") or [flags.get_or("cni", "canal", tool)])[-1].strip()
    if flags.is_on("no-flannel"):
        return flags.all("no-flannel")[-1].standing_for(NO_NETWORK)
    backend = flags.get_or("flannel-backend", "vxlan", tool)
    is_kept = backend.value == NO_NETWORK or is_marked(backend.value)
    return backend if is_kept else backend.standing_for("flannel", backend.at.default)
