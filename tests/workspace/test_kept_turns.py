"""Scripts and Terraform are followed again only after an edit that bears on them."""

import os

import pytest

from kubelint_net import engine
from kubelint_net.expand.run import Run
from kubelint_net.workspace.disk import Disk
from kubelint_net.workspace.memory import RememberingDisk
from tests.samples import kubeadm, service

INIT = "#!/bin/sh\nkubeadm init --pod-network-cidr={}\n"
OVERLAPPING = "10.96.0.0/16"
FALLBACK = {"init.sh": INIT.format(f"${{POD_RANGE:-{OVERLAPPING}}}")}
ARGUMENT = {"init.sh": INIT.format(f"${{1:-{OVERLAPPING}}}")}
PIPELINE = {"ci.yaml": "image: tools.sh\n"}
EKS = """\
variable "range" { default = "10.0.0.0/16" }
resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_subnet" "a" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.1.0/24"
}
resource "aws_eks_cluster" "main" {
  vpc_config { subnet_ids = [aws_subnet.a.id] }
  kubernetes_network_config { service_ipv4_cidr = %s }
}
"""
# The files, and an edit that changes the verdict through the early carriers alone.
BEARING = {
    "the script": ({"init.sh": INIT.format(OVERLAPPING)}, {"init.sh": INIT.format("10.1.0.0/16")}),
    "a sourced file": (
        {"init.sh": ". ./net.env\n" + INIT.format("$PODS"), "net.env": f"PODS={OVERLAPPING}\n"},
        {"net.env": "PODS=10.1.0.0/16\n"},
    ),
    "a file that nothing else wants": (
        {"init.sh": INIT.format("10.$(cat octet).0.0/16"), "octet": "96\n"},
        {"octet": "1\n"},
    ),
    "a new file": (
        {"init.sh": INIT.format("10.$(cat octet).0.0/16")},
        {"octet": "96\n"},
    ),
    "a file that sets its variable": (
        FALLBACK | PIPELINE,
        {"ci.yaml": "image: tools.sh\nPOD_RANGE: x\n"},
    ),
    "a file that calls it": (ARGUMENT | PIPELINE, {"ci.yaml": "image: init.sh x\n"}),
    "the settings' variables": (
        {"init.sh": INIT.format("$PODS"), ".kubelint-net.yaml": "variables: {PODS: 10.1.0.0/16}\n"},
        {".kubelint-net.yaml": f"variables: {{PODS: {OVERLAPPING}}}\n"},
    ),
    "a file that sets Terraform's variable": (
        {"main.tf": EKS % "var.range"} | PIPELINE,
        {"ci.yaml": "image: tools.sh\nTF_VAR_range: x\n"},
    ),
    "a file that Terraform opens for a reader": (
        {"main.tf": EKS % 'trimspace(file("range"))', "range": "10.0.0.0/16\n"},
        {"range": "172.20.0.0/16\n"},
    ),
}


def save(project, files):
    project.write(files)
    for name in files:
        os.utime(name, (1e9, 1e9))


def edited(disk, files):
    return disk.with_unsaved(
        {os.path.realpath(path): text.encode() for path, text in files.items()}
    )


def findings(disk):
    return engine.check(["."], engine.Options(disk=disk)).findings


@pytest.mark.parametrize(("files", "edit"), BEARING.values(), ids=BEARING)
def test_an_edit_that_bears_on_them(project, files, edit):
    save(project, files)
    disk = RememberingDisk()
    before, after = findings(disk), findings(edited(Disk(), edit))
    assert bool(before) != bool(after)
    assert [findings(each) for each in (disk, edited(disk, edit), disk)] == [before, after, before]


def test_another_edit_follows_no_script_again(project, monkeypatch):
    script = "#!/bin/sh\nsed -i s/10.244/10.96/ kubeadm.yaml\nkubeadm init --config kubeadm.yaml\n"
    save(project, kubeadm(pod="10.244.0.0/16") | service("10.96.0.80") | {"init.sh": script})
    disk, edit = RememberingDisk(), service("10.0.0.80")
    before, after = findings(disk), findings(edited(Disk(), edit))
    assert {each.rule for each in after} == {"cidr-overlap", "cluster-ip-out-of-range"}
    monkeypatch.delattr(Run, "follow")
    assert [findings(each) for each in (edited(disk, edit), disk)] == [after, before]


def test_an_object_keeps_no_place_in_the_file_that_refers_to_it(project):
    cluster = """\
apiVersion: cluster.x-k8s.io/v1beta1
kind: Cluster
metadata: {name: a}
spec:
  clusterNetwork: {pods: {cidrBlocks: [10.243.0.0/16]}}
  controlPlaneRef: {kind: TalosControlPlane, name: a}
"""
    plane = "apiVersion: controlplane.cluster.x-k8s.io/v1alpha3\nkind: TalosControlPlane\n"
    save(project, {"cluster.yaml": cluster, "plane.yaml": plane + "metadata: {name: a}\n"})
    disk, edit = RememberingDisk(), {"cluster.yaml": f"# moved\n{cluster}"}
    findings(disk)
    maps = [
        engine.map_clusters(["."], engine.Options(disk=edited(d, edit))) for d in (disk, Disk())
    ]
    assert maps[0] == maps[1]
    assert maps[0]["clusters"][0]["pod_networks"][0]["path"] == "plane.yaml"


UNTAGGED = """\
variable "range" { default = "10.0.0.0/16" }
resource "aws_vpc" "main" { cidr_block = var.range }
resource "aws_instance" "node" { user_data = "#!/bin/sh\\nkubelet --cloud-provider=aws\\n" }
"""
PLAYBOOK = """\
- hosts: all
  tasks:
    - template: {src: tf.env.j2, dest: /etc/tf.env}
    - command: kubeadm token list
"""
SET_BY_A_PLAY = {
    "main.tf": EKS % "var.range",
    "site.yml": PLAYBOOK,
    "hosts.ini": "[all]\na ansible_host=192.168.1.5\n",
    "tf.env.j2": "TF_VAR_range={{ range }}\n",
}


@pytest.mark.parametrize(
    ("files", "rules"), [({"main.tf": UNTAGGED}, ["cluster-tag-missing"]), (SET_BY_A_PLAY, [])]
)
def test_when_terraform_is_asked_makes_no_difference(project, files, rules):
    save(project, files)
    disk, fresh = RememberingDisk(), findings(Disk())
    assert [each.rule for each in fresh] == rules
    assert [findings(disk), findings(disk)] == [fresh, fresh]


def test_a_pipeline_beside_terraform_does_not_keep_it_from_being_kept(project, monkeypatch):
    save(project, {"main.tf": EKS % "var.range", ".github/workflows/plan.yml": "on: push\n"})
    disk = RememberingDisk()
    before = findings(disk)
    monkeypatch.delattr(Run, "follow")
    assert findings(disk) == before != ()


def test_the_way_of_a_value_follows_an_edit_on_that_way(project):
    script = """\
#!/bin/sh
. ./net.env
cat > kubeadm.yaml <<EOF
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
networking: {podSubnet: $PODS}
EOF
"""
    values = f"BASE={OVERLAPPING}\n. ./pods.env\n"
    save(project, {"init.sh": script, "net.env": values, "pods.env": "PODS=$BASE\n"})
    disk, edit = RememberingDisk(), {"pods.env": "# moved\nPODS=$BASE\n"}
    before, after = findings(disk), findings(edited(Disk(), edit))
    assert before != after
    assert findings(edited(disk, edit)) == after
