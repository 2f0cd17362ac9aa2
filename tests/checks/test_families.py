import pytest

from tests.samples import apiserver, init_config, kubeadm, rules

PODS4, PODS6 = "10.244.0.0/16", "fd00:244::/56"
SERVICES4, SERVICES6 = "10.96.0.0/16", "fd00:96::/112"
NODE4, NODE6 = "192.168.10.11", "fd00:10::11"


@pytest.mark.parametrize(
    ("address", "pods", "services", "fires"),
    [
        (NODE4, PODS6, None, True),
        (NODE6, PODS4, SERVICES4, True),
        (NODE6, PODS4, SERVICES6, True),
        (NODE4, f"{PODS6},{PODS4}", f"{SERVICES6},{SERVICES4}", True),
        (NODE4, f"{PODS4},10.245.0.0/16", SERVICES4, True),
        (NODE6, PODS6, SERVICES6, False),
        (NODE4, f"{PODS4},{PODS6}", f"{SERVICES4},{SERVICES6}", False),
        (NODE6, f"{PODS6},{PODS4}", f"{SERVICES6},{SERVICES4}", False),
        (NODE4, f"{PODS4},{PODS6}", SERVICES4, False),
        (NODE6, PODS6, "{{ services }}", False),
        ("::", PODS6, SERVICES6, False),
    ],
)
def test_kubeadm(lint, address, pods, services, fires):
    files = kubeadm(init_config(address), pod=pods, service=services)
    assert rules(lint(files)) == ["ip-family-mismatch"] * fires


@pytest.mark.parametrize(("address", "fires"), [(NODE4, True), (NODE6, False)])
def test_bare_api_server(lint, address, fires):
    files = apiserver(SERVICES6, f"--advertise-address={address}")
    assert rules(lint(files)) == ["ip-family-mismatch"] * fires
