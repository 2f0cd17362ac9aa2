import pytest

from tests.samples import at, dns_service, kubelet_config, rules, service, yaml

RANGE = "--service-cluster-ip-range=10.3.0.0/24"


def pod(name="kube-apiserver", **container):
    container = {"name": name, "image": f"registry.k8s.io/{name}:v1.30.2"} | container
    document = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": name, "namespace": "kube-system"},
        "spec": {"hostNetwork": True, "containers": [container]},
    }
    return {f"manifests/{name}.yaml": yaml(document)}


@pytest.mark.parametrize(
    "container",
    [
        {"command": ["kube-apiserver", "--secure-port=6443", RANGE]},
        {"command": ["/usr/local/bin/kube-apiserver"], "args": RANGE.split("=")},
        {"command": ["/hyperkube", "apiserver", RANGE]},
        {"command": ["/bin/sh", "-c", f"exec kube-apiserver {RANGE} >>/var/log/api.log 2>&1"]},
        {"command": ["kube-apiserver", "--advertise-address=$(POD_IP)", RANGE]},
    ],
)
def test_service_range_of_a_static_pod(lint, container):
    assert lint(pod(**container) | service("10.3.0.20")) == []
    assert rules(lint(service("10.0.0.20"))) == ["cluster-ip-out-of-range"]


@pytest.mark.parametrize(
    ("name", "flag", "rule"),
    [
        ("kube-apiserver", "--advertise-address=192.168.10.300", "invalid-address"),
        ("kube-apiserver", "-secure-port=6443", "stray-argument"),
        ("kube-apiserver", "--secure-port 6443", "stray-argument"),
        ("kube-controller-manager", "--cluster-cidr=10.244.0.0", "invalid-address"),
        ("kube-proxy", "--cluster-cidr=10.244.0.0/33", "invalid-address"),
    ],
)
def test_mistake_is_reported_at_its_item(lint, name, flag, rule):
    files = pod(name, command=[name, "--v=2", flag])
    assert lint(files) == [f"error {rule} {at(files, flag)}"]


@pytest.mark.parametrize(
    ("flag", "expected"), [("", ["cluster-dns-mismatch"]), ("--cluster-dns=10.3.0.10", [])]
)
def test_kubelets_flag_beats_its_config_file(lint, flag, expected):
    files = pod(command=["kube-apiserver", RANGE]) | dns_service("10.3.0.10")
    files["kubelet-config.yaml"] = yaml(kubelet_config("10.3.0.9"))
    files["kubelet.service"] = (
        f"[Service]\nExecStart=/usr/bin/kubelet --config=/var/lib/kubelet-config.yaml {flag}\n"
    )
    assert rules(lint(files)) == expected
