import pytest

from tests.samples import (
    apiserver,
    controller_manager,
    extra_args,
    flannel_json,
    flannel_manifest,
    kubeadm,
    kubekey,
    kubelet_config,
    verdicts,
)

MISSING, PODS = ["error pod-cidr-missing"], ["error pod-cidr-size"]
SERVICES = ["error service-cidr-size"]
FLANNEL = "https://github.com/flannel-io/flannel/releases/latest/download/kube-flannel.yml"


def with_flag(pod, name, value):
    return kubeadm(pod=pod, controllerManager=extra_args(name, value))


def hand_built(flags):
    return apiserver() | controller_manager(f"--allocate-node-cidrs=true {flags}")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (kubeadm() | flannel_manifest(), MISSING),
        ({"init.sh": f"kubeadm init\nkubectl apply -f {FLANNEL}\n"}, MISSING),
        (apiserver() | controller_manager("--v=2") | flannel_manifest(), MISSING),
        (kubeadm(), []),
        ({"init.sh": "kubeadm init\nkubectl apply -f calico.yaml\n"}, []),
        (kubeadm(pod="{{ pods }}") | flannel_manifest(), []),
        (apiserver() | controller_manager("--v=2") | flannel_json(), []),
    ],
)
def test_missing_pod_range(lint, files, expected):
    assert verdicts(lint(files)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (kubeadm(pod="10.244.0.0/25"), PODS),
        (kubeadm(pod="10.244.0.0/24"), ["warning pod-cidr-size"]),
        (kubeadm(pod="10.244.0.0/23"), []),
        (with_flag("10.244.0.0/25", "node-cidr-mask-size-ipv4", "27"), []),
        (with_flag("10.244.0.0/25", "node-cidr-mask-size", "27"), PODS),
        (with_flag("10.244.0.0/25", "allocate-node-cidrs", "false"), []),
        (with_flag("10.128.0.0/9", "node-cidr-mask-size-ipv4", "25"), []),
        (with_flag("10.128.0.0/9", "node-cidr-mask-size-ipv4", "26"), PODS),
        (hand_built("--cluster-cidr=10.0.0.0/9 --node-cidr-mask-size=26"), []),
        (hand_built("--cluster-cidr=10.244.0.0/20 --node-cidr-mask-size=16"), PODS),
        (kubeadm(kubelet_config() | {"maxPods": 300}, pod="10.244.0.0/16"), PODS),
        (kubeadm(kubelet_config() | {"maxPods": 250}, pod="10.244.0.0/16"), []),
        (kubekey(network={"plugin": "flannel", "kubePodsCIDR": "10.244.0.0/23"}), PODS),
        (
            kubekey(
                ["192.168.10.11"], network={"plugin": "flannel", "kubePodsCIDR": "10.4.0.0/24"}
            ),
            [],
        ),
    ],
)
def test_pod_range_size(lint, files, expected):
    assert verdicts(lint(files)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (kubeadm(service="10.96.0.0/11"), SERVICES),
        (kubeadm(service="10.96.0.0/12"), []),
        (kubeadm(service="10.96.0.0/28"), []),
        (kubeadm(service="10.96.0.0/29"), SERVICES),
        (kubeadm(service="10.96.0.0/16,fd00:96::/107"), SERVICES),
        (kubeadm(service="10.96.0.0/16,fd00:96::/108"), []),
        (apiserver("10.0.0.0/8"), []),
        (apiserver("10.96.0.0/29"), []),
        (apiserver("10.96.0.0/30"), SERVICES),
    ],
)
def test_service_range_size(lint, files, expected):
    assert verdicts(lint(files)) == expected
