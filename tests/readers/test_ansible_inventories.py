import pytest

from tests.readers.maps import cidrs, mapped, nodes
from tests.samples import at, kubespray, rules, under

MAIN = kubespray()["inventory.ini"]
CLASH = "kube_pods_subnet: 10.233.0.0/19\n"
APART = "kube_pods_subnet: 10.244.0.0/16\n"
FOLDER = {
    "ansible.cfg": "[defaults]\ninventory = lab\n",
    "lab/10-cluster": MAIN,
    "lab/group_vars/all.yml": APART,
}
EXTRA = "[kube_node]\nnode3 ip=192.168.10.13\n"


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("w[08:10]", ["w08", "w09", "w10"]),
        ("w[1:5:2]", ["w1", "w3", "w5"]),
        ("w-[a:c]", ["w-a", "w-b", "w-c"]),
        ("w[:1]", ["w0", "w1"]),
        ("r[1:2]-w[1:2]", ["r1-w1", "r1-w2", "r2-w1", "r2-w2"]),
        ("w[1:2]:2222", ["w1", "w2"]),
        ("w[3:1]", []),
    ],
)
@pytest.mark.parametrize("syntax", ["ini", "yaml"])
def test_host_ranges(project, syntax, pattern, expected):
    files = kubespray(worker=pattern)
    if syntax == "yaml":
        del files["inventory.ini"]
        files["hosts.yml"] = (
            "kube_control_plane:\n  hosts:\n    node1:\netcd:\n  hosts:\n    node1:\n"
            f"kube_node:\n  hosts:\n    {pattern}:\n"
        )
    assert nodes(mapped(project, files), "worker") == expected


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("w[01:3]", "syntax-error"),
        ("node2 ; spare", "syntax-error"),
        ("node2 ip={{ address }}", "unquoted-value"),
        ("node2\n[racks:vars]\nrack=1", "syntax-error"),
    ],
)
def test_lines_that_ansible_cannot_parse(lint, line, rule):
    assert rules(lint(kubespray(worker=line))) == [rule]


def test_nested_groups_give_the_role(project):
    tail = "[kube_node:children]\nracks\n[racks:children]\nrack_a\n[rack_a] # left\nnode3\n"
    assert nodes(mapped(project, kubespray(tail=tail)), "worker") == ["node2", "node3"]


@pytest.mark.parametrize(
    ("name", "is_read"),
    [
        ("20-more", True),
        ("racks/b", True),
        (".more", False),
        *((f"more{end}", False) for end in (".bak", "~", ".orig", ".retry", ".md", ".txt")),
    ],
)
def test_files_of_an_inventory_folder(project, name, is_read):
    assert ("node3" in nodes(mapped(project, FOLDER | {f"lab/{name}": EXTRA}))) is is_read


def test_later_file_of_a_folder_wins(lint):
    files = FOLDER | {"lab/20-moved": "[kube_node]\nnode2 ip=10.244.3.3\n"}
    assert "address-in-cluster-range" in rules(lint(files))
    assert "address-in-cluster-range" not in rules(lint({"lab/30-back": MAIN}))


def test_folder_mixes_ini_and_yaml(project):
    files = FOLDER | {"lab/20-more.yml": "kube_node:\n  hosts:\n    node3:\n"}
    assert nodes(mapped(project, files)) == ["node1", "node2", "node3"]


@pytest.mark.parametrize("value", ["machines,spares", "./machines,./spares ; both racks"])
def test_ansible_cfg_joins_sources_relative_to_itself(project, value):
    files = {
        "ansible.cfg": f"[defaults]\nforks = 20\ninventory = {value}\n",
        "machines": MAIN,
        "spares": EXTRA,
        "group_vars/all.yml": APART,
    }
    cluster = mapped(project, under("deploy", files))
    assert (nodes(cluster), cidrs(cluster)) == (["node1", "node2", "node3"], ["10.244.0.0/16"])


def test_ini_text_in_a_yml_file(project):
    files = {"inventory/hosts.yml": MAIN, "inventory/group_vars/all.yml": APART}
    assert nodes(mapped(project, files)) == ["node1", "node2"]
    assert project.findings() == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("machines.sh", "#!/bin/sh\ntouch was-run\necho '{}'\n"),
        ("lab.aws_ec2.yml", "plugin: amazon.aws.aws_ec2\nregions: [eu-west-1]\n"),
    ],
)
def test_dynamic_inventory_has_unknown_hosts_and_known_variables(lint, project, name, text):
    files = {
        "ansible.cfg": f"[defaults]\ninventory = inventory/{name}\n",
        f"inventory/{name}": text,
        "inventory/group_vars/all.yml": CLASH,
    }
    (project.write(files).root / "inventory" / name).chmod(0o755)
    assert lint({}) == [f"error cidr-overlap {at(files, 'kube_pods_subnet')}"]
    assert nodes(mapped(project, {})) == []
    assert not list(project.root.rglob("was-run"))


def test_empty_group_may_be_filled_by_a_dynamic_source(lint):
    static = "[kube_control_plane]\n[etcd]\n[kube_node]\nnode2 ip=192.168.10.12\n"
    assert (
        lint(FOLDER | {"lab/10-cluster": static, "lab/20.gcp.yml": "plugin: gcp_compute\n"}) == []
    )


def test_linked_group_vars(project):
    project.write({"inventory/sample/group_vars/all.yml": APART, "inventory/lab/hosts.ini": MAIN})
    (project.root / "inventory/lab/group_vars").symlink_to("../sample/group_vars")
    (lab,) = [cluster for cluster in project.json("map")["clusters"] if cluster["nodes"]]
    assert cidrs(lab) == ["10.244.0.0/16"]
