import pytest

from tests.samples import edited, kubekey, kubelet, kubespray, rules, under


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (kubekey(("192.168.10.11", "192.168.10.11")), ["duplicate-address"]),
        (edited(kubekey(), "node3", "node2"), ["duplicate-hostname"]),
        (kubespray("node2 ip=192.168.10.11"), ["duplicate-address"]),
        (kubespray("a ansible_host=10.1.0.5\nb ansible_host=10.1.0.5"), ["duplicate-address"]),
        (kubespray("a ansible_host=10.1.0.5\nb ansible_host=10.1.0.5 ansible_port=2222"), []),
        (kubespray("a ansible_host=127.0.0.1\nb ansible_host=127.0.0.1"), []),
        (kubespray("node1"), []),
        (kubespray(tail="[etcd]\nalias ip=192.168.10.12\nthird ip=192.168.10.13\n"), []),
    ],
)
def test_listed_machines(lint, files, expected):
    assert rules(lint(files)) == expected


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("node1", "node2", ["duplicate-address", "duplicate-hostname"]),
        ("a/node1", "b/node-01", []),
        ("before", "after", []),
    ],
)
def test_per_node_files(lint, one, other, expected):
    files = kubelet("--hostname-override=w1 --node-ip=192.168.10.21")
    assert sorted(rules(lint(under(one, files) | under(other, files)))) == expected
