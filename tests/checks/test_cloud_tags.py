import pytest

from tests.samples import (
    CLUSTER_TAG,
    at,
    instance,
    launch_configuration,
    resource,
    scaling_group,
    stack,
    verdicts,
)

MISSING = ["warning cluster-tag-missing"]
LEGACY_TAG = {"Key": "KubernetesCluster", "Value": "shop"}


def test_untagged_node_beside_a_tagged_one(lint):
    files = stack(Controller=instance(CLUSTER_TAG), Worker=instance())
    assert lint(files) == [f"warning cluster-tag-missing {at(files, 'Worker:')}"]


def test_group_is_blamed_and_not_its_launch_configuration(lint):
    files = stack(Launch=launch_configuration(), Workers=scaling_group())
    assert lint(files) == [f"warning cluster-tag-missing {at(files, 'Workers:')}"]


@pytest.mark.parametrize("off", [False, "false"])
def test_tag_that_is_not_propagated(lint, off):
    group = scaling_group(CLUSTER_TAG | {"PropagateAtLaunch": off})
    files = stack(Launch=launch_configuration(), Workers=group)
    (finding,) = lint(files)
    assert finding.endswith(f" cluster-tag-missing {at(files, 'PropagateAtLaunch')}")


@pytest.mark.parametrize("on", [True, "true", {"Ref": "Name"}])
def test_tag_that_is_or_may_be_propagated(lint, on):
    group = scaling_group(CLUSTER_TAG | {"PropagateAtLaunch": on})
    assert lint(stack(Launch=launch_configuration(), Workers=group)) == []


@pytest.mark.parametrize(
    "tags",
    [
        [LEGACY_TAG],
        [CLUSTER_TAG],
        [CLUSTER_TAG | {"Value": ""}],
        [LEGACY_TAG, CLUSTER_TAG],
    ],
)
def test_either_spelling_will_do(lint, tags):
    assert lint(stack(Worker=instance(*tags))) == []


@pytest.mark.parametrize(
    "key", ["Name", "kubernetescluster", "k8s.io/cluster/shop", "k8s.io/cluster-autoscaler/shop"]
)
def test_similar_key_is_not_the_tag(lint, key):
    assert verdicts(lint(stack(Worker=instance({"Key": key, "Value": "shop"})))) == MISSING


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("/etc/eks/bootstrap.sh shop", MISSING),
        (
            "echo KUBELET_EXTRA_ARGS=--cloud-provider=aws >/etc/default/kubelet; kubeadm join",
            MISSING,
        ),
        ("yum install -y nginx", []),
        ("kubeadm join 192.168.10.11:6443", []),
        ("kubelet --cloud-provider=external", []),
        ("cluster-autoscaler --cloud-provider=aws", []),
    ],
)
def test_only_nodes_that_use_the_provider_need_it(lint, script, expected):
    assert verdicts(lint(stack(Worker=instance(script=f"#!/bin/bash\n{script}\n")))) == expected


def test_other_resources_need_no_tag(lint):
    files = stack(
        Controller=instance(CLUSTER_TAG),
        Bastion=resource("EC2::Instance", InstanceType="t3.micro"),
        Firewall=resource("EC2::SecurityGroup", GroupDescription="kubelet"),
        Routes=resource("EC2::RouteTable", VpcId="vpc-1"),
        Managed=resource("EKS::Nodegroup", ClusterName="shop"),
    )
    assert lint(files) == []
