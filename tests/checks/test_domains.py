from textwrap import indent

import pytest

from tests.samples import apiserver, dns_service, kubeadm, kubelet, kubelet_config, rules, under


def coredns(corefile, name="coredns"):
    head = f"apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\n  namespace: kube-system\n"
    return {f"{name}.yaml": f"{head}data:\n  Corefile: |\n{indent(corefile, '    ')}"}


def server(zones="cluster.local", forward="forward . /etc/resolv.conf", block=".:53"):
    plugin = f"kubernetes {zones} {{\n    pods insecure\n    fallthrough in-addr.arpa\n  }}"
    return coredns(f"{block} {{\n  errors\n  {plugin}\n  {forward}\n  loop\n}}\n")


def searching(domain):
    return apiserver() | kubelet(f"--cluster-domain={domain}")


@pytest.mark.parametrize(
    ("files", "fires"),
    [
        (searching("corp.internal") | server(), True),
        (kubeadm(networking={"dnsDomain": "corp.internal"}) | server(), True),
        (kubeadm(kubelet_config("10.96.0.10") | {"clusterDomain": "corp.internal"}), True),
        (searching("cluster.local") | server("", block="corp.internal:53"), True),
        (
            under("node1", searching("a.internal")) | under("node2", kubelet("--cluster-domain=b")),
            True,
        ),
        (searching("cluster.local.") | server(), False),
        (searching("cluster.local") | server("in-addr.arpa cluster.local. ip6.arpa"), False),
        (searching("corp.internal") | server("cluster.local corp.internal"), False),
        (searching("corp.internal") | server("", block="corp.internal:53"), False),
        (searching("corp.internal") | server("CLUSTER_DOMAIN REVERSE_CIDRS"), False),
        (searching("corp.internal") | server("__DNS__DOMAIN__ in-addr.arpa"), False),
        (kubeadm(kubelet_config("10.96.0.10"), networking={"dnsDomain": "corp.internal"}), False),
    ],
)
def test_domain(lint, files, fires):
    assert rules(lint(files)) == ["cluster-domain-mismatch"] * fires


@pytest.mark.parametrize(
    ("forward", "fires"),
    [
        ("forward . 127.0.0.53", True),
        ("proxy . 127.0.0.1:53", True),
        ("forward . 192.168.10.2 dns://127.0.0.1", True),
        ("forward . ::1", True),
        ("forward . 10.96.0.10", True),
        ("forward . /etc/resolv.conf", False),
        ("forward . 127.0.0.1:10053", False),
        ("forward . tls://127.0.0.1", False),
        ("forward . 192.168.10.2 # not 127.0.0.53", False),
        ("forward . UPSTREAMNAMESERVER", False),
    ],
)
def test_forwarding(lint, forward, fires):
    files = kubeadm() | dns_service("10.96.0.10") | server(forward=forward)
    assert rules(lint(files)) == ["dns-forward-loop"] * fires


@pytest.mark.parametrize(("name", "fires"), [("stub-resolv.conf", True), ("resolv.conf", False)])
def test_resolver_file_that_the_kubelet_hands_out(lint, name, fires):
    config = kubelet_config("10.96.0.10") | {"resolvConf": f"/run/systemd/resolve/{name}"}
    assert rules(lint(kubeadm(config) | server())) == ["dns-forward-loop"] * fires


def test_node_local_cache_forwards_to_the_dns_service(lint):
    corefile = "cluster.local:53 {\n  bind 169.254.20.10\n  forward . 10.96.0.10\n}\n"
    files = kubeadm(kubelet_config("169.254.20.10")) | dns_service("10.96.0.10")
    assert lint(files | coredns(corefile, "node-local-dns")) == []
