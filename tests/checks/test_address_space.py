import pytest

from tests.samples import apiserver, docker, kubeadm, proxy, rules, under

PEERS = {
    ".kubelint-net.yaml": "clusters: {a: {include: [a], peers: [b]}, b: {include: [b], peers: [a]}}"
}


@pytest.mark.parametrize(
    ("pods", "expected"),
    [
        ("172.32.0.0/16", ["public-cidr"]),
        ("172.0.0.0/8", ["public-cidr"]),
        ("127.1.0.0/16", ["reserved-cidr"]),
        ("169.254.0.0/16", ["reserved-cidr"]),
        ("10.244.0.0/16,fe80::/56", ["reserved-cidr"]),
        ("172.31.0.0/16", []),
        ("100.64.0.0/10", []),
        ("198.18.0.0/16", []),
        ("10.244.0.0/16,2001:db8:1::/56", []),
    ],
)
def test_address_space(lint, pods, expected):
    services = "10.96.0.0/16,fd00:96::/112" if "," in pods else None
    assert rules(lint(kubeadm(pod=pods, service=services))) == expected


def test_ranges_that_hand_out_nothing_are_not_judged(lint):
    assert (
        lint(apiserver() | proxy("--cluster-cidr=0.0.0.0/0") | docker("--bip=169.254.9.1/24")) == []
    )


def test_peers_that_name_each_other_give_one_finding(lint):
    files = under("a", kubeadm(pod="10.40.0.0/16")) | under("b", kubeadm(pod="10.50.0.0/16"))
    assert lint(files) == []
    assert rules(lint(PEERS)) == ["peer-cidr-overlap"]  # the default service ranges


def test_peers_may_share_the_node_network(lint):
    files = under("a", kubeadm(service="10.41.0.0/16")) | under(
        "b", kubeadm(service="10.51.0.0/16")
    )
    settings = {name: f"{text}\nnode-networks: [192.168.1.0/24]" for name, text in PEERS.items()}
    assert lint(files | settings) == []
