import pytest

from tests.samples import (
    apiserver,
    at,
    etcd,
    init_config,
    kubeadm,
    kubekey,
    kubelet,
    kubespray,
    proxy,
    rules,
    under,
)


def kubeadm_node(name):
    return kubeadm(init_config("192.168.10.11", nodeRegistration={"name": name}))


def kubekey_node(name):
    return kubekey([{"name": name, "address": "192.168.10.11"}])


@pytest.mark.parametrize(
    ("files", "fires"),
    [
        (kubelet("--hostname-override=worker_1"), True),
        (kubeadm_node("cp_1"), True),
        ({"join.sh": "kubeadm join 192.168.10.11:6443 --node-name worker_1\n"}, True),
        (kubekey_node("Node1"), True),
        (kubespray("Node2 ansible_host=192.168.10.12"), True),
        (kubeadm_node("CP1"), False),
        (kubeadm_node("{{ inventory_hostname }}"), False),
        (kubelet("--hostname-override=192.168.10.21"), False),
        (kubelet("--hostname-override="), False),
        (kubekey_node("node-1.corp.example"), False),
    ],
)
def test_node_name(lint, files, fires):
    assert rules(lint(files)) == ["invalid-hostname"] * fires


def node(number):
    flags = f"--hostname-override=node{number} --node-ip=192.168.10.2{number}"
    return under(f"node{number}", kubelet(flags))


CLUSTER = under("master", apiserver()) | node(1) | node(2)


@pytest.mark.parametrize(
    ("files", "line"),
    [
        (proxy("--hostname-override=node1"), "KUBE_PROXY"),
        (proxy("--bind-address=192.168.10.21"), "KUBE_PROXY"),
        (etcd(LISTEN_CLIENT_URLS="http://192.168.10.21:2379"), "LISTEN"),
    ],
)
def test_file_copied_from_another_node(lint, files, line):
    files = CLUSTER | under("node2", files)
    assert lint(files) == [f"error node-ip-mismatch {at(files, line)}"]


@pytest.mark.parametrize(
    "flags",
    [
        "--hostname-override=node2 --bind-address=192.168.10.22",
        "--bind-address=0.0.0.0",
        "--bind-address=192.168.20.22",
        "--master=http://192.168.10.21:8080",
    ],
)
def test_own_unknown_and_dialled_addresses(lint, flags):
    assert lint(CLUSTER | under("node2", proxy(flags))) == []


def test_network_config_shows_whose_address_it_is(lint):
    files = CLUSTER | under("node2", kubelet("--hostname-override=node2 --node-ip=192.168.10.21"))
    for number in (1, 2):
        files[f"node{number}/ifcfg-eth0"] = f"IPADDR=192.168.10.2{number}\nPREFIX=24\n"
    assert lint(files) == ["error node-ip-mismatch node2/etc/kubernetes/kubelet:1"]
