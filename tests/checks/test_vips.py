import pytest

from tests.samples import at, kubekey, kubeop, kubespray, verdicts

HOLDERS = ("10.43.75.21", "10.43.75.22")
KUBE_VIP = {
    "kube_vip_enabled": True,
    "kube_vip_controlplane_enabled": True,
    "kube_vip_arp_enabled": True,
    "kube_proxy_strict_arp": True,
    "kube_vip_address": "172.20.0.100",
}


def announced(address, **settings):
    return {"address": address, "internalLoadbalancer": "kube-vip", **settings}


@pytest.mark.parametrize(
    ("files", "severity", "line"),
    [
        (kubeop("172.16.90.100"), "error", "172.16.90.100"),
        (kubeop("10.44.105.100", HOLDERS), "warning", "10.44.105.100"),
        (kubeop("10.42.75.100", HOLDERS), "warning", "10.42.75.100"),
        (kubekey(control_planes=3, endpoint=announced("172.20.0.100")), "error", "172.20.0.100"),
        (kubespray(**KUBE_VIP), "error", "kube_vip_address"),
    ],
)
def test_vip_is_far_from_its_holders(lint, files, severity, line):
    assert lint(files) == [f"{severity} vip-outside-node-subnet {at(files, line)}"]


def test_nearness_to_a_node_that_does_not_hold_it_is_no_help(lint):
    assert verdicts(lint(kubeop("192.168.10.100", HOLDERS))) == ["error vip-outside-node-subnet"]


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(kubeop(), id="next to its holders"),
        pytest.param(kubeop("10.43.200.100", HOLDERS), id="16 bits shared"),
        pytest.param(kubeop("172.20.0.100", ()), id="no keepalived hosts"),
        pytest.param(kubeop("192.168.10.11", ()), id="the only master's own address"),
        pytest.param(kubeop("172.20.0.100", ("lb1.corp.example",)), id="holder known by name"),
        pytest.param(
            kubeop("172.20.0.100", ("203.0.113.21",)), id="holder known by public address"
        ),
        pytest.param(kubeop("{{ vip }}"), id="unknown VIP"),
        pytest.param(kubekey(endpoint={"address": "172.20.0.100"}), id="external balancer"),
        pytest.param(
            kubekey(endpoint=announced("172.20.0.100", kubevip={"mode": "BGP"})), id="BGP"
        ),
        pytest.param(
            kubespray(**KUBE_VIP | {"kube_vip_address": "192.168.10.100", "kube_vip_cidr": 32}),
            id="kube_vip_cidr is no netmask",
        ),
        pytest.param(
            kubespray(loadbalancer_apiserver={"address": "172.20.0.100", "port": 6443}),
            id="Kubespray's external balancer",
        ),
    ],
)
def test_vip_that_may_be_reachable(lint, files):
    assert lint(files) == []


@pytest.mark.parametrize(
    "gate", ["kube_vip_enabled", "kube_vip_controlplane_enabled", "kube_vip_arp_enabled"]
)
def test_kube_vip_that_is_switched_off(lint, gate):
    assert lint(kubespray(**KUBE_VIP | {gate: False})) == []
