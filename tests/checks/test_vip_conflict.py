import pytest

from tests.samples import NODES, init_config, kubeadm, kubekey, kubeop, service, verdicts

VIP = "192.168.10.100"


def kube_vip(address, control_planes=3):
    endpoint = {"address": address, "internalLoadbalancer": "kube-vip"}
    return kubekey(control_planes=control_planes, endpoint=endpoint)


def keepalived(address):
    addresses = f"  virtual_ipaddress {{\n    {address}/24 dev eth0\n  }}\n"
    return {"keepalived.conf": f"vrrp_instance API {{\n  interface eth0\n{addresses}}}\n"}


@pytest.mark.parametrize(
    ("files", "fires"),
    [
        (kube_vip(NODES[1]), True),
        (kube_vip(NODES[2], control_planes=2), True),
        (kubeop(vip="192.168.10.12"), True),
        (kubeop(vip="192.168.10.21"), True),
        (kubekey() | keepalived(NODES[1]), True),
        (kube_vip(VIP), False),
        (kubeop(), False),
        (kubekey(endpoint={"address": NODES[0]}), False),
        (kubeadm(init_config(VIP), controlPlaneEndpoint=VIP) | keepalived(VIP), False),
    ],
)
def test_vip_that_is_a_nodes_address(lint, files, fires):
    assert verdicts(lint(files)) == ["error vip-conflict"] * fires


@pytest.mark.parametrize(("address", "fires"), [("10.96.0.50", True), ("10.96.0.51", False)])
def test_vip_that_is_a_services_address(lint, address, fires):
    files = kubeadm(controlPlaneEndpoint="10.96.0.50") | keepalived("10.96.0.50") | service(address)
    assert ("error vip-conflict" in verdicts(lint(files))) == fires
