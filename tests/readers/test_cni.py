import json

import pytest

from tests.samples import edited, kubeadm, rules

CLUSTER = kubeadm(pod="10.244.0.0/16")


def conflist(name="pods", plugin="bridge", **ipam):
    plugins = [{"type": plugin, "ipam": {"type": "host-local", **ipam}}, {"type": "portmap"}]
    config = {"cniVersion": "1.0.0", "name": name, "plugins": plugins}
    return {"cni/net.d/10-pods.conflist": json.dumps(config, indent=2)}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (conflist(subnet="10.244.1.0/24"), []),
        (conflist(ranges=[[{"subnet": "10.244.1.0/24", "rangeStart": "10.244.1.10"}]]), []),
        (conflist(subnet="usePodCidr"), []),
        (conflist(subnet="${POD_CIDR}"), []),
        (conflist(name="podman", subnet="10.88.0.0/16"), []),
        (conflist(plugin="macvlan", subnet="192.168.20.0/24"), []),
        (conflist(subnet="10.200.1.0/24"), ["pod-cidr-mismatch"]),
        (conflist(ranges=[[{"subnet": "10.200.1.0/24"}]]), ["pod-cidr-mismatch"]),
        (conflist(subnet="10.244.1.1/24"), ["cidr-host-bits"]),
        (conflist(subnet="10.244.1.0"), ["invalid-address"]),
        (conflist(subnet="10.244.1.0/24", rangeEnd="10.244.2.200"), ["invalid-value"]),
        (edited(conflist(subnet="10.244.1.0/24"), '"portmap"', '"portmap",'), ["syntax-error"]),
    ],
)
def test_host_local_against_the_pod_range(lint, files, expected):
    assert rules(lint(CLUSTER | files)) == expected
