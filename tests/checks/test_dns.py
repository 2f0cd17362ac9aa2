import pytest

from tests.samples import (
    apiserver,
    at,
    dns_service,
    kubeadm,
    kubekey,
    kubelet,
    kubelet_config,
    kubespray,
    rules,
    under,
    yaml,
)

HAND_BUILT = apiserver() | dns_service("10.254.0.2")


@pytest.mark.parametrize(
    ("files", "line"),
    [
        (HAND_BUILT | kubelet("--cluster-dns=10.254.0.10"), "KUBELET_ARGS"),
        (HAND_BUILT | kubelet("--cluster_dns 10.0.0.10"), "KUBELET_ARGS"),
        (HAND_BUILT | kubelet("--cluster-dns=10.254.0.2,10.254.0.9"), "KUBELET_ARGS"),
        (kubeadm(kubelet_config("10.96.0.10"), service="10.32.0.0/16"), "10.96.0.10"),
        (kubeadm(kubelet_config("10.96.0.53")), "10.96.0.53"),
        (kubeadm(kubelet_config("fd00:96::10"), service="fd00:96::/112"), "fd00:96::10"),
        (
            kubekey(kubernetes={"kubeletConfiguration": {"clusterDNS": ["10.233.0.10"]}}),
            "10.233.0.10",
        ),
    ],
)
def test_kubelet_points_where_nothing_listens(lint, files, line):
    assert lint(files) == [f"error cluster-dns-mismatch {at(files, line)}"]


def test_only_the_wrong_node_is_blamed_and_told_the_address(project):
    files = (
        under("master", apiserver())
        | dns_service("10.254.0.2")
        | under("node1", kubelet("--cluster-dns=10.254.0.2"))
        | under("node2", kubelet("--cluster-dns=10.254.0.10"))
    )
    (finding,) = project.write(files).findings()
    assert finding["path"] == "node2/etc/kubernetes/kubelet"
    assert "10.254.0.2" in finding["help"]


def test_label_alone_does_not_make_a_dns_service(lint):
    metrics = dns_service("10.254.0.10", name="metrics", port=9153)
    files = HAND_BUILT | metrics | kubelet("--cluster-dns=10.254.0.10")
    assert rules(lint(files)) == ["cluster-dns-mismatch"]


@pytest.mark.parametrize(
    "files",
    [
        pytest.param(HAND_BUILT | kubelet("--cluster-dns=10.254.0.2"), id="not the tenth address"),
        pytest.param(HAND_BUILT | kubelet("--cluster-dns={{dns}}"), id="unknown kubelet value"),
        pytest.param(
            apiserver() | kubelet("--cluster-dns=10.254.0.53"), id="no Service in the project"
        ),
        pytest.param(
            apiserver() | dns_service("$DNS_SERVER_IP") | kubelet("--cluster-dns=10.254.0.53"),
            id="unknown Service address",
        ),
        pytest.param(kubeadm(kubelet_config("10.96.0.10")), id="kubeadm's default"),
        pytest.param(
            kubeadm(kubelet_config("10.32.0.10"), service="10.32.0.0/16"), id="moved range"
        ),
        pytest.param(kubeadm(kubelet_config("fd00:96::a"), service="fd00:96::/112"), id="IPv6"),
        pytest.param(
            kubeadm(kubelet_config("10.96.0.10"), service="10.96.0.0/16,fd00:96::/112"),
            id="dual stack",
        ),
        pytest.param(
            kubeadm(kubelet_config("10.32.0.10"), service="{{ range }}"), id="unknown range"
        ),
        pytest.param(kubeadm(kubelet_config("169.254.20.10")), id="node-local cache"),
        pytest.param(
            kubeadm(kubelet_config("10.96.0.53")) | dns_service("10.96.0.53", name="coredns"),
            id="second DNS Service",
        ),
        pytest.param(
            kubekey(kubernetes={"kubeletConfiguration": {"clusterDNS": ["10.233.0.3"]}}),
            id="KubeKey's third address",
        ),
        pytest.param(
            kubespray(dns_mode="manual", manual_dns_server="192.168.10.53"), id="manual server"
        ),
    ],
)
def test_kubelet_points_at_a_server(lint, files):
    assert lint(files) == []


@pytest.mark.parametrize(
    ("flag_on", "expected"), [("node1", ["cluster-dns-mismatch"]), ("node2", [])]
)
def test_a_flag_overrides_only_its_own_nodes_config(lint, flag_on, expected):
    files = kubeadm() | {"node2/config.yaml": yaml(kubelet_config("10.96.0.99"))}
    files[f"{flag_on}/kubelet"] = 'KUBELET_EXTRA_ARGS="--cluster-dns=10.96.0.10"\n'
    assert rules(lint(files)) == expected
