import json

import pytest

from tests.samples import apiserver, at, etcd, init_config, kubeadm, kubekey, kubelet, verdicts


@pytest.mark.parametrize(
    ("control_planes", "settings", "severity"),
    [
        (1, {}, "note"),
        (2, {}, "warning"),
        (3, {}, "warning"),
        (3, {"internalLoadbalancer": "kube-vip"}, "error"),
        (1, {"internalLoadbalancer": "kube-vip"}, "error"),
        (3, {"internalLoadbalancer": "kube-vip", "externalDNS": True}, "error"),
    ],
)
def test_empty_address(lint, control_planes, settings, severity):
    files = kubekey(control_planes=control_planes, endpoint={"address": ""} | settings)
    place = at(files, "address: ''")
    assert lint(files) == [f"{severity} endpoint-address-empty {place}"]


def test_absent_address_is_empty(lint):
    files = kubekey(control_planes=3, endpoint={"address": None})
    assert verdicts(lint(files)) == ["warning endpoint-address-empty"]


def test_note_names_the_node_that_stands_in(project):
    (finding,) = project.write(kubekey(endpoint={"address": ""})).findings()
    assert "node1" in json.dumps(finding)


@pytest.mark.parametrize(
    "endpoint",
    [
        {"address": "", "internalLoadbalancer": "haproxy"},
        {"address": "", "externalDNS": True},
        {"address": "192.168.10.100", "internalLoadbalancer": "kube-vip"},
        {"address": "192.168.10.11"},
        {"address": "{{ vip }}"},
    ],
)
def test_address_that_is_set_or_not_needed(lint, endpoint):
    assert lint(kubekey(control_planes=3, endpoint=endpoint)) == []


@pytest.mark.parametrize(
    ("files", "severity", "line"),
    [
        (kubeadm(controlPlaneEndpoint="0.0.0.0:6443"), "warning", "controlPlaneEndpoint"),
        (kubeadm(controlPlaneEndpoint="[::]:6443"), "warning", "controlPlaneEndpoint"),
        (apiserver(flags="--advertise-address=127.0.0.1"), "warning", "--advertise-address"),
        (apiserver("fd00:96::/112", "--advertise-address=::1"), "warning", "--advertise-address"),
        (
            apiserver() | etcd(ADVERTISE_CLIENT_URLS="http://0.0.0.0:2379"),
            "note",
            "ADVERTISE_CLIENT",
        ),
    ],
)
def test_unroutable_address_is_advertised(lint, files, severity, line):
    assert lint(files) == [f"{severity} advertise-unroutable {at(files, line)}"]


@pytest.mark.parametrize("host", ["0.0.0.0", "localhost"])
def test_unroutable_peer_url_among_several_members(lint, host):
    files = apiserver() | etcd(
        INITIAL_ADVERTISE_PEER_URLS=f"http://{host}:2380",
        INITIAL_CLUSTER="default=http://192.168.10.11:2380,second=http://192.168.10.12:2380",
    )
    assert lint(files) == [f"warning advertise-unroutable {at(files, 'ADVERTISE_PEER')}"]


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(kubeadm(init_config("0.0.0.0")), id="kubeadm detects the address"),
        pytest.param(kubeadm(init_config("")), id="empty advertiseAddress"),
        pytest.param(kubeadm(controlPlaneEndpoint=""), id="empty kubeadm endpoint"),
        pytest.param(apiserver(flags="--bind-address=0.0.0.0"), id="API server listens"),
        pytest.param(apiserver() | kubelet("--address=0.0.0.0"), id="kubelet listens"),
        pytest.param(apiserver() | etcd(), id="etcd listens"),
        pytest.param(
            apiserver() | etcd(INITIAL_ADVERTISE_PEER_URLS="http://localhost:2380"),
            id="lone member",
        ),
    ],
)
def test_address_that_nobody_else_dials(lint, files):
    assert lint(files) == []
