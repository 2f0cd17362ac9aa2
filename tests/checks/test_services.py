import pytest

from tests.samples import (
    apiserver,
    at,
    dns_service,
    flannel_json,
    kubeadm,
    kubekey,
    kubelet,
    kubespray,
    rules,
    service,
    service_object,
    under,
    yaml,
)

DUAL_STACK = kubeadm(service="10.96.0.0/16,fd00:96::/112")


@pytest.mark.parametrize(
    ("cluster", "address"),
    [
        (apiserver(), "10.0.0.10"),
        (apiserver(), "10.255.0.2"),
        (kubeadm(), "10.112.0.10"),
        (kubekey(), "10.96.0.20"),
        (kubespray(), "10.96.0.20"),
        (kubeadm(service="fd00:96::/112"), "fd00:96::1:20"),
        (DUAL_STACK, "fd00:97::20"),
    ],
)
def test_cluster_ip_outside_the_range(lint, cluster, address):
    files = cluster | service(address)
    assert lint(files) == [f"error cluster-ip-out-of-range {at(files, 'clusterIP')}"]


def test_second_of_a_dual_stack_pair(lint):
    files = DUAL_STACK | service("10.96.0.20", clusterIPs=["10.96.0.20", "fd00:97::20"])
    assert lint(files) == [f"error cluster-ip-out-of-range {at(files, 'fd00:97::20')}"]


def test_address_repeated_in_cluster_ips_is_one_finding(lint):
    files = DUAL_STACK | service("10.97.0.20", clusterIPs=["10.97.0.20"])
    assert rules(lint(files)) == ["cluster-ip-out-of-range"]


def test_kubelet_that_follows_a_misplaced_dns_service_is_not_blamed(lint):
    files = apiserver() | dns_service("10.0.0.10") | kubelet("--cluster-dns=10.0.0.10")
    assert lint(files) == [f"error cluster-ip-out-of-range {at(files, 'clusterIP')}"]


def test_address_that_the_installer_gives_the_dns_service(lint):
    files = kubespray(skydns_server="10.96.0.10")
    assert lint(files) == [f"error cluster-ip-out-of-range {at(files, 'skydns_server')}"]


@pytest.mark.parametrize(
    "address", ["10.96.0.2", "10.96.0.255", "10.96.1.0", "fd00:96::20", "None", "", None]
)
def test_cluster_ip_that_is_accepted(lint, address):
    assert lint(DUAL_STACK | service(address)) == []


@pytest.mark.parametrize("cluster", [{}, kubeadm(service="{{ services }}"), flannel_json()])
def test_service_range_is_not_known(lint, cluster):
    assert lint(cluster | service("172.20.0.20")) == []


def test_service_cidr_object_adds_a_range(lint):
    extra = {
        "apiVersion": "networking.k8s.io/v1",
        "kind": "ServiceCIDR",
        "metadata": {"name": "extra"},
        "spec": {"cidrs": ["10.200.0.0/16"]},
    }
    assert lint(kubeadm() | {"extra.yaml": yaml(extra)} | service("10.200.0.20")) == []


@pytest.mark.parametrize(
    ("address", "expected"), [("10.41.0.20", []), ("10.42.0.20", ["cluster-ip-out-of-range"])]
)
def test_shared_manifest_is_faulted_only_if_it_fits_no_cluster(lint, address, expected):
    east = under("east", kubeadm(service="10.40.0.0/16"))
    west = under("west", kubeadm(service="10.41.0.0/16"))
    assert rules(lint(east | west | service(address))) == expected


@pytest.mark.parametrize(
    ("ip", "name", "is_taken"),
    [
        ("10.41.0.0", "web", True),
        ("10.41.0.1", "web", True),
        ("10.41.255.255", "web", True),
        ("10.41.0.10", "web", True),
        ("10.41.0.1", "kubernetes", False),
        ("10.41.0.255", "web", False),
        ("10.41.1.0", "web", False),
    ],
)
def test_addresses_that_are_not_free(lint, ip, name, is_taken):
    found = lint(kubeadm(service="10.41.0.0/16") | service(ip, name=name))
    assert rules(found) == ["cluster-ip-conflict"] * is_taken


@pytest.mark.parametrize(("other", "expected"), [("db", ["cluster-ip-conflict"]), ("web", [])])
def test_one_address_for_two_services(lint, other, expected):
    files = under("a", service("10.96.0.20")) | under("b", service("10.96.0.20", name=other))
    assert rules(lint(kubeadm() | files)) == expected


def test_dns_in_a_name_excuses_no_conflict(lint):
    services = (service_object("10.96.0.50", name) for name in ("external-dns", "powerdns-admin"))
    assert rules(lint(kubeadm() | {"apps.yaml": yaml(*services)})) == ["cluster-ip-conflict"]
