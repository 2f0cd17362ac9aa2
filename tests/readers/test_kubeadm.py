import pytest

from tests.samples import (
    at,
    edited,
    extra_args,
    init_config,
    join_config,
    kubeadm,
    kubelet_config,
    proxy_config,
    rules,
    under,
    verdicts,
    yaml,
)


@pytest.mark.parametrize("version", ["v1beta1", "v1beta2", "v1beta3", "v1beta4"])
def test_every_version_has_the_default_service_range(lint, version):
    assert rules(lint(kubeadm(pod="10.100.0.0/16", version=version))) == ["cidr-overlap"]


@pytest.mark.parametrize(
    ("pod", "verdict"),
    [
        ("10.244.0.0", "error invalid-address"),
        ("10.244.0/16", "error invalid-address"),
        ("10.256.0.0/16", "error invalid-address"),
        ("10.244.0.0/33", "error invalid-address"),
        ("fd00:::/56", "error invalid-address"),
        ("fd00::/129", "error invalid-address"),
        ('10.244.0.0/16"', "error unbalanced-quote"),
        ("“10.244.0.0/16”", "error typographic-quote"),
        ("10.244.0.0/16，fd00:10::/56", "error typographic-quote"),
        ("10.244.5.0/16", "warning cidr-host-bits"),
    ],
)
def test_faulty_pod_range(lint, pod, verdict):
    files = kubeadm(pod=pod)
    assert lint(files) == [f"{verdict} {at(files, 'podSubnet')}"]


@pytest.mark.parametrize(
    ("pod", "verdict"),
    [
        ("10.244.0.0/16,fd00:10::1/56", "warning cidr-host-bits"),
        ("10.244.0.0/16, fd00:10::/56", "error invalid-address"),
    ],
)
def test_faulty_second_range(lint, pod, verdict):
    assert verdicts(lint(kubeadm(pod=pod, service="10.96.0.0/16,fd00:96::/112"))) == [verdict]


@pytest.mark.parametrize(
    "endpoint",
    ["192.168.10.300:6443", "https://api.corp.example:6443", ":6443", "api.corp.example:70000"],
)
def test_malformed_endpoint(lint, endpoint):
    files = kubeadm(controlPlaneEndpoint=endpoint)
    assert lint(files) == [f"error invalid-address {at(files, 'controlPlaneEndpoint')}"]


@pytest.mark.parametrize(
    "endpoint",
    [
        "api.corp.example",
        "api.corp.example:8443",
        "192.168.10.100",
        "[fd00::100]:6443",
        "${LB}:6443",
    ],
)
def test_well_formed_endpoint(lint, endpoint):
    assert lint(kubeadm(controlPlaneEndpoint=endpoint)) == []


@pytest.mark.parametrize(
    ("document", "line"),
    [
        (init_config("node1.corp.example"), "advertiseAddress"),
        (
            init_config(
                "192.168.10.11",
                nodeRegistration={
                    "kubeletExtraArgs": [{"name": "node-ip", "value": "192.168.10.11/24"}]
                },
            ),
            "192.168.10.11/24",
        ),
        (join_config("192.168.10.300:6443"), "apiServerEndpoint"),
        (kubelet_config("10.96.0.300"), "10.96.0.300"),
        (proxy_config("10.244.0.0"), "clusterCIDR"),
    ],
)
def test_malformed_address_in_another_document(lint, document, line):
    files = kubeadm(document, pod="10.244.0.0/16")
    assert lint(files) == [f"error invalid-address {at(files, line)}"]


@pytest.mark.parametrize(
    ("version", "arguments"),
    [
        ("v1beta3", {"extraArgs": {"service-cluster-ip-range": "10.32.0.0/16"}}),
        ("v1beta4", extra_args("service-cluster-ip-range", "10.32.0.0/16")),
    ],
)
def test_extra_args_replace_the_default(lint, version, arguments):
    files = kubeadm(pod="10.32.0.0/17", version=version, apiServer=arguments)
    assert "error cidr-overlap" in verdicts(lint(files))


def test_flag_name_written_with_dashes(lint):
    files = kubeadm(apiServer=extra_args("--bind-address", "0.0.0.0"))
    assert lint(files) == [f"error stray-argument {at(files, '--bind-address')}"]


def test_miscased_key_is_not_read(lint):
    assert "cidr-overlap" not in rules(lint(kubeadm(networking={"podsubnet": "10.100.0.0/16"})))


def test_kubelet_configuration_in_a_file_of_its_own(lint):
    files = kubeadm(service="10.32.0.0/16") | {"kubelet.yaml": yaml(kubelet_config("10.96.0.10"))}
    assert lint(files) == [f"error cluster-dns-mismatch {at(files, '10.96.0.10')}"]


def test_broken_file_is_one_finding_and_others_are_still_checked(lint):
    broken = edited(kubeadm(pod="10.100.0.0/16"), "podSubnet: ", "podSubnet: [")
    findings = lint(under("east", broken) | under("west", kubeadm(pod="10.100.0.0/16")))
    assert sorted(rules(findings)) == ["cidr-overlap", "syntax-error"]


def test_file_that_is_not_text(lint):
    content = kubeadm()["kubeadm.yaml"].encode() + b"clusterName: caf\xe9\n"
    assert verdicts(lint({"kubeadm.yaml": content})) == ["error unreadable-file"]


def test_same_kind_of_another_api_group_is_left_alone(lint):
    files = edited(kubeadm(pod="10.100.0.0/16"), "kubeadm.k8s.io", "installer.kubesphere.io")
    assert lint(files) == []
