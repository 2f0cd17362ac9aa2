import pytest

from tests.samples import at, edited, kubeadm, kubekey, kubelet_config, rules, yaml

MAP = {"service-node-port-range": "80-32767"}
LIST = [{"name": "service-node-port-range", "value": "80-32767"}]
BETAS = ("v1beta1", "v1beta2", "v1beta3", "v1beta4")
BAD = "192.168.10.300"


def config(version, kind, **fields):
    return {
        "kubeadm.yaml": yaml({"apiVersion": f"kubeadm.k8s.io/{version}", "kind": kind} | fields)
    }


@pytest.mark.parametrize(
    "files",
    [
        *(
            config(version, "MasterConfiguration", **fields)
            for version in ("v1alpha1", "v1alpha2")
            for fields in (
                {"api": {"advertiseAddress": BAD}},
                {"networking": {"podSubnet": f"{BAD}/16"}},
                {"controllerManagerExtraArgs": {"cluster-cidr": f"{BAD}/16"}},
            )
        ),
        config("v1alpha1", "MasterConfiguration", etcd={"endpoints": [f"http://{BAD}:2379"]}),
        config("v1alpha2", "NodeConfiguration", discoveryTokenAPIServers=[f"{BAD}:6443"]),
        config("v1alpha3", "InitConfiguration", apiEndpoint={"advertiseAddress": BAD}),
        kubeadm(version="v1alpha3", apiServerExtraArgs={"advertise-address": BAD}),
        *(kubeadm(version=each, service=f"{BAD}/16") for each in ("v1alpha3", *BETAS, "v1")),
        *(
            config(v, "InitConfiguration", localAPIEndpoint={"advertiseAddress": BAD})
            for v in BETAS
        ),
    ],
)
def test_every_api_version_is_read(lint, files):
    assert lint(files) == [f"error invalid-address {at(files, BAD)}"]


@pytest.mark.parametrize(
    ("files", "key"),
    [
        (kubeadm(networking={"podsubnet": "10.244.0.0/16"}), "podsubnet"),
        (kubeadm(networking={"serviceSubent": "10.32.0.0/16"}), "serviceSubent"),
        (kubeadm(podSubnet="10.244.0.0/16"), "podSubnet"),
        (kubeadm(apiServerCertSANs=["api.corp.example"]), "apiServerCertSANs"),
        (kubeadm(apiServer={"certSans": ["api.corp.example"]}), "certSans"),
        (edited(kubeadm(kubelet_config("10.96.0.10")), "clusterDNS", "clusterDns"), "clusterDns"),
        (kubekey(network={"kubePodCIDR": "10.233.64.0/18"}), "kubePodCIDR"),
        (
            {"etc/kubernetes/kubelet": 'KUBELET_ADDRESS=""\nKUBLET_ARGS="--v=2"\n'},
            "KUBLET",
        ),
    ],
)
def test_key_that_is_dropped(lint, files, key):
    assert lint(files) == [f"warning unknown-key {at(files, key)}"]


@pytest.mark.parametrize(
    "files",
    [
        kubeadm(version="v1beta4", apiServer={"extraArgs": MAP}),
        kubeadm(version="v1beta3", apiServer={"extraArgs": LIST}),
        kubeadm(apiServer={"certSANs": "api.corp.example"}),
        kubeadm(networking={"podSubnet": ["10.244.0.0/16"]}),
        kubeadm(networking={"dnsDomain": "Cluster.Local"}),
        kubeadm(kubelet_config() | {"clusterDNS": "10.96.0.10"}),
        config("v1beta4", "InitConfiguration", localAPIEndpoint={"bindPort": "6443"}),
        kubekey(endpoint={"port": "6443"}),
    ],
)
def test_value_that_is_refused(lint, files):
    assert rules(lint(files)) == ["invalid-value"]


def test_flag_with_an_unquoted_number(lint):
    files = kubeadm(version="v1beta3", controllerManager={"extraArgs": {"node-cidr-mask-size": 24}})
    assert lint(files) == [f"error unquoted-value {at(files, 'mask-size')}"]


@pytest.mark.parametrize(
    "files",
    [
        kubeadm(version="v1beta3", apiServer={"extraArgs": MAP}),
        kubeadm(version="v1beta4", apiServer={"extraArgs": LIST}),
        kubeadm(version="v1", apiServer={"extraArgs": MAP}, podSubnet="10.244.0.0/16"),
        kubeadm(networking={"trafficPolicy": "Local"}, futureFeature=True),
        kubeadm(networking=None, controlPlaneEndpoint=""),
        kubekey(endpoint={"port": "{{ api_port }}"}),
    ],
)
def test_right_newer_and_unknown_are_no_mistake(lint, files):
    assert lint(files) == []


@pytest.mark.parametrize(
    ("second", "expected"), [("10.245.0.0/16", ["duplicate-key"]), ("10.244.0.0/16", [])]
)
def test_key_set_twice(lint, second, expected):
    text = kubeadm(pod="10.244.0.0/16")["kubeadm.yaml"] + f"  podSubnet: {second}\n"
    assert rules(lint({"kubeadm.yaml": text})) == expected
