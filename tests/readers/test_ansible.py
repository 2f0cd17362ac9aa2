import pytest

from tests.samples import at, edited, kubeop, kubespray, rules, under, verdicts, yaml

IN_RANGE = ["address-in-cluster-range"]
CLASH = "kube_pods_subnet: 10.233.0.0/19\n"
APART = "kube_pods_subnet: 10.244.0.0/16\n"


@pytest.mark.parametrize("files", [kubeop(), kubespray()], ids=["kubeop", "kubespray"])
def test_correct_inventory_is_one_cluster(lint, project, files):
    assert lint(files) == []
    assert project.json("check")["summary"]["clusters"] == 1


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("node2 ip=10.233.70.2", IN_RANGE),
        ('node2 ip="10.233.70.2" # rack 2', IN_RANGE),
        ("node2:2222 ip=10.233.70.2", IN_RANGE),
        ("node2 ansible_host=203.0.113.7 ip=10.233.70.2", IN_RANGE),
        ("node2 ansible_host=203.0.113.7 ip=192.168.10.12", []),
        ("node2 ansible_host=node2.corp.example", []),
        ("node[02:04]", []),
        ('node2 ip="{{ address }}"', []),
        ("; node2 ip=10.233.70.2\nnode3", []),
        ("node2 ip=192.168.10.312", ["invalid-address"]),
        ('node2 ip="192.168.10.12', ["unbalanced-quote"]),
        ("node2 ip=“192.168.10.12”", ["typographic-quote"]),
        ("node2 192.168.10.12", ["syntax-error"]),
    ],
)
def test_host_line(lint, line, expected):
    assert rules(lint(kubespray(worker=line))) == expected


def test_host_range_is_expanded(lint):
    files = edited(kubeop(), "192.168.10.12 hostname=worker-1", "10.[95:96].0.12")
    assert rules(lint(files)) == IN_RANGE


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("kube_pods_subnet=10.233.0.0/19", "cidr-overlap"),
        ('kube_pods_subnet = "10.233.0.0/19" # pods', "cidr-overlap"),
        ("kube_pods_subnet=10.244.0.0/16 # pods", "unquoted-value"),
        ('kube_pods_subnet="10.244.0.0/16', "unbalanced-quote"),
        ("kube_pods_subnet: 10.244.0.0/16", "syntax-error"),
    ],
)
def test_vars_section(lint, line, rule):
    files = kubespray(tail=f"[all:vars]\n{line}\n")
    assert lint(files) == [f"error {rule} {at(files, 'kube_pods_subnet')}"]


def test_yaml_inventory(lint):
    groups = {
        "kube_control_plane": {"hosts": {"node1": None}},
        "kube_node": {"hosts": {"node1": None}},
        "etcd": {"hosts": {"node1": None}},
    }
    everything = {
        "hosts": {"node1": {"ip": "192.168.10.11"}},
        "vars": {"kube_pods_subnet": "192.168.0.0/16"},
        "children": groups,
    }
    files = {"hosts.yaml": yaml({"all": everything})}
    assert lint(files) == [f"warning address-in-cluster-range {at(files, 'kube_pods_subnet')}"]


@pytest.mark.parametrize(
    "name", ["all", "all.yml", "all.yaml", "all/network.yml", "k8s_cluster/network.yml"]
)
def test_group_vars_that_load(lint, name):
    path = f"group_vars/{name}"
    assert lint(kubespray() | {path: CLASH}) == [f"error cidr-overlap {path}:1"]


@pytest.mark.parametrize("name", ["all/network.txt", "all.yml.example", "databases.yml"])
def test_group_vars_that_do_not_load(lint, name):
    assert lint(kubespray() | {f"group_vars/{name}": CLASH}) == []


@pytest.mark.parametrize(
    "files",
    [
        kubespray(kube_pods_subnet="10.244.0.0/16") | {"group_vars/all.yml": CLASH},
        kubespray(tail="[k8s_cluster:vars]\nkube_pods_subnet=10.233.0.0/19\n")
        | {"group_vars/all.yml": APART},
        kubespray() | {"group_vars/all/a.yml": CLASH, "group_vars/all/b.yml": APART},
        kubespray() | {"group_vars/all/a.yml": APART, "group_vars/all.yml": CLASH},
    ],
    ids=["group over all", "group_vars over inventory", "later file", "folder hides file"],
)
def test_overridden_value_is_not_judged(lint, files):
    assert not {"cidr-overlap", "pod-cidr-mismatch"} & set(rules(lint(files)))


@pytest.mark.parametrize(
    "text",
    [
        'kube_service_addresses: "{{ services }}"\n',
        "kube_service_addresses: !vault |\n  $ANSIBLE_VAULT;1.1;AES256\n  6162636465\n",
        "$ANSIBLE_VAULT;1.1;AES256\n6162636465\n",
    ],
    ids=["template", "vaulted value", "vaulted file"],
)
def test_unknown_value_is_not_replaced_by_the_default(lint, text):
    files = kubespray(kube_pods_subnet="10.233.0.0/19")
    assert lint(files | {"group_vars/k8s_cluster/services.yml": text}) == []


def test_template_without_quotes(lint):
    files = kubespray() | {"group_vars/all.yml": "kube_pods_subnet: {{ pods }}\n"}
    assert lint(files) == ["error unquoted-value group_vars/all.yml:1"]


def test_kubespray_refuses_host_bits(lint):
    files = kubespray(kube_pods_subnet="10.244.5.0/16")
    assert lint(files) == [f"error cidr-host-bits {at(files, 'kube_pods_subnet')}"]


@pytest.mark.parametrize(
    ("gate", "expected"),
    [
        ({}, []),
        ({"ipv6_stack": False}, []),
        ({"ipv6_stack": True}, ["cidr-overlap"]),
        ({"enable_dual_stack_networks": "yes"}, ["cidr-overlap"]),
    ],
)
def test_ipv6_ranges_count_only_when_enabled(lint, gate, expected):
    files = kubespray(
        kube_pods_subnet_ipv6="fd00:10::/112", kube_service_addresses_ipv6="fd00:10::/112", **gate
    )
    assert rules(lint(files)) == expected


def test_newer_kubeop_names(lint):
    files = edited(kubeop(pod="10.96.0.0/17"), "podSubnet", "pods_subnet")
    files = edited(files, "serviceSubnet", "service_addresses")
    assert verdicts(lint(files)) == ["error cidr-overlap"]


def test_sibling_inventories_are_separate_clusters(lint, project):
    east = kubespray(kube_pods_subnet="10.40.0.0/16", kube_service_addresses="10.41.0.0/16")
    west = kubespray(kube_pods_subnet="10.41.0.0/16", kube_service_addresses="10.40.0.0/16")
    assert lint(under("inventory/east", east) | under("inventory/west", west)) == []
    assert project.json("check")["summary"]["clusters"] == 2


def test_inventory_of_something_else_is_left_alone(lint, project):
    assert lint({"inventory": "[master]\n10.233.70.1\n[replica]\n10.233.70.2 oops\n"}) == []
    assert project.json("check")["summary"]["clusters"] == 0
