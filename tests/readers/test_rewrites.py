import pytest

from tests.samples import flannel_manifest, kubeadm, rules, service, under, yaml

CLUSTER = kubeadm(pod="10.32.0.0/16") | flannel_manifest()
MISMATCH = ["pod-cidr-mismatch"]


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("sed -i 's#10.244.0.0/16#10.32.0.0/16#' kube-flannel.yml", []),
        ('sed -i.bak -e "s|10\\.244\\.0\\.0/16|$PODS|g" kube-flannel.yml', []),
        ("sed -i s/10.244/10.32/ kube-flannel.yml", []),
        ("sed 's/10.244/10.32/' < kube-flannel.yml | kubectl apply -f -", []),
        ("cat kube-flannel.yml | sed 's/10.244/10.32/' | kubectl apply -f -", []),
        ("sed -i -E 's#(podSubnet:).*#\\1 10.244.0.0/16#' kubeadm.yaml", []),
        ("sed -i '/podSubnet/c\\  podSubnet: 10.244.0.0/16' kubeadm.yaml", []),
        ("yq -i '.networking.podSubnet = \"10.244.0.0/16\"' kubeadm.yaml", []),
        ("yq w -i kubeadm.yaml networking.podSubnet 10.244.0.0/16", []),
        ("sed -i 's/vxlan/host-gw/' kube-flannel.yml", MISMATCH),
        ("sed -i 's/10.244/10.32/' calico.yaml", MISMATCH),
        ("# sed -i 's/10.244/10.32/' kube-flannel.yml", MISMATCH),
        ("sed -n '/Network/p' kube-flannel.yml", MISMATCH),
        ("yq .networking.podSubnet kubeadm.yaml", MISMATCH),
        ("envsubst < kube-flannel.yml | kubectl apply -f -", MISMATCH),
    ],
)
def test_value_is_unknown_only_if_the_command_changes_it(lint, command, expected):
    assert rules(lint(CLUSTER | {"deploy.sh": f"#!/bin/bash\n{command}\n"})) == expected


def test_edit_in_a_makefile(lint):
    recipe = "cni:\n\tsed -i 's/10.244/10.32/' kube-flannel.yml\n"
    assert lint(CLUSTER | {"Makefile": recipe}) == []


def test_envsubst_fills_a_placeholder(lint):
    files = CLUSTER | flannel_manifest("${PODS}")
    assert lint(files | {"deploy.sh": "envsubst < kube-flannel.yml | kubectl apply -f -\n"}) == []


def patch(path, value):
    operation = yaml([{"op": "replace", "path": path, "value": value}])
    return {"patches": [{"target": {"kind": "Service", "name": "web"}, "patch": operation}]}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, ["cluster-ip-out-of-range"]),
        (patch("/spec/ports/0/port", 8080), ["cluster-ip-out-of-range"]),
        (patch("/spec/clusterIP", "10.96.0.20"), []),
        ({"patchesStrategicMerge": ["web.yaml"]}, []),
    ],
)
def test_kustomize_patch_hides_the_value_that_it_changes(lint, keys, expected):
    base = service("10.3.0.20") | {"kustomization.yaml": yaml({"resources": ["web.yaml"]})}
    overlay = {"kustomization.yaml": yaml({"resources": ["../base"]} | keys)}
    if "patchesStrategicMerge" in keys:
        overlay |= service("10.96.0.20")
    assert rules(lint(kubeadm() | under("base", base) | under("overlay", overlay))) == expected
