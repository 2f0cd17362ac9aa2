import pytest

from tests.readers.maps import cidrs, mapped
from tests.samples import at, flannel_manifest, kubespray, rules, under, yaml

HOSTS = "[masters]\ncp1 ansible_host=192.168.10.11\n[workers]\nw1 ansible_host=192.168.10.12\n"
INIT = "kubeadm init --pod-network-cidr={{ overlay }} --service-cidr={{ virtual }}"
GOOD = {"overlay": "10.244.0.0/16", "virtual": "10.96.0.0/16"}
BAD = GOOD | {"overlay": "10.96.0.0/17"}
CONFIG = (
    "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"
    "networking:\n  podSubnet: {{ overlay }}\n  serviceSubnet: {{ virtual }}\n"
)


def play(*tasks, hosts="masters"):
    return {"site.yml": yaml([{"hosts": hosts, "become": True, "tasks": list(tasks)}])}


def own(*tasks, **variables):
    return play(*tasks) | {"hosts.ini": HOSTS, "group_vars/all.yml": yaml(variables)}


@pytest.mark.parametrize(
    "task",
    [
        {"command": INIT},
        {
            "ansible.builtin.shell": f"{INIT} > /root/init.log",
            "args": {"creates": "/root/init.log"},
        },
        {"ansible.builtin.command": {"cmd": INIT}},
        {
            "command": {
                "argv": [
                    "kubeadm",
                    "init",
                    "--pod-network-cidr={{ overlay }}",
                    "--service-cidr={{ virtual }}",
                ]
            }
        },
        {"block": [{"shell": INIT}]},
        {"template": {"src": "kubeadm.yaml.j2", "dest": "/etc/kubernetes/kubeadm.yaml"}},
        {"copy": {"content": CONFIG, "dest": "/etc/kubernetes/kubeadm.yaml"}},
    ],
    ids=["command", "shell", "cmd", "argv", "block", "template", "content"],
)
def test_bound_by_use(lint, task):
    template = {"templates/kubeadm.yaml.j2": CONFIG} if "template" in task else {}
    assert lint(own(task, **GOOD) | template) == []
    (finding,) = lint(own(task, **BAD))
    assert finding.startswith("error cidr-overlap group_vars/all.yml:")


def test_use_beats_name(project):
    files = own({"command": INIT}, pod_network_cidr="10.96.0.0/17", **GOOD)
    assert cidrs(mapped(project, files)) == ["10.244.0.0/16"]
    assert project.findings() == []


@pytest.mark.parametrize(
    "name", ["pod_network_cidr", "pod_cidr", "cluster_pod_subnet", "KUBE_POD_CIDR"]
)
def test_bound_by_name(lint, name):
    files = own(
        {"import_role": {"name": "acme.cluster"}},
        service_cidr="10.96.0.0/16",
        **{name: "10.96.0.0/17"},
    )
    assert rules(lint(files)) == ["cidr-overlap"]


@pytest.mark.parametrize("chosen", [{"cni": "flannel"}, {}], ids=["known", "unknown"])
def test_alternatives_are_no_mismatch(lint, chosen):
    tasks = (
        {"command": f"kubeadm init --pod-network-cidr={cidr}", "when": f"cni == '{cni}'"}
        for cni, cidr in (("flannel", "10.244.0.0/16"), ("calico", "172.20.0.0/16"))
    )
    assert lint(own(*tasks, **chosen)) == []


@pytest.mark.parametrize(("is_on", "expected"), [(True, ["cidr-overlap"]), (False, [])])
def test_task_behind_a_switch(lint, is_on, expected):
    files = own({"command": INIT, "when": "bootstrap | bool"}, bootstrap=is_on, **BAD)
    assert rules(lint(files)) == expected


def test_each_inventory_gives_its_own_values(lint, project):
    files = play({"command": INIT})
    for name, variables in (("test", GOOD), ("live", BAD)):
        inventory = {"hosts.ini": HOSTS, "group_vars/all.yml": yaml(variables)}
        files |= under(f"inventories/{name}", inventory)
    (finding,) = lint(files)
    assert finding.startswith("error cidr-overlap inventories/live/group_vars/all.yml:")
    assert len(project.json("map")["clusters"]) == 2


@pytest.mark.parametrize(("variables", "expected"), [(GOOD, []), (BAD, ["cidr-overlap"]), ({}, [])])
@pytest.mark.parametrize("place", ["group_vars/all.yml", "roles/init/defaults/main.yml"])
def test_no_inventory(lint, place, variables, expected):
    files = {
        "site.yml": "- hosts: masters\n  roles: [init]\n",
        "roles/init/tasks/main.yml": yaml([{"command": INIT}]),
        place: yaml(variables),
    }
    assert rules(lint(files)) == expected


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (
            {
                "replace": {
                    "path": "/tmp/kube-flannel.yml",
                    "regexp": "10.244.0.0/16",
                    "replace": "{{ overlay }}",
                }
            },
            [],
        ),
        ({"shell": "sed -i 's#10.244.0.0/16#{{ overlay }}#' /tmp/kube-flannel.yml"}, []),
        (
            {"replace": {"path": "/etc/fstab", "regexp": "^/swap", "replace": "#/swap"}},
            ["pod-cidr-mismatch"],
        ),
    ],
    ids=["replace", "sed", "another file"],
)
def test_manifest_that_a_task_edits(lint, edit, expected):
    copy = {"copy": {"src": "kube-flannel.yml", "dest": "/tmp/kube-flannel.yml"}}
    apply = {"command": "kubectl apply -f /tmp/kube-flannel.yml"}
    files = own({"command": INIT}, copy, edit, apply, **GOOD | {"overlay": "10.50.0.0/16"})
    assert rules(lint(files | under("files", flannel_manifest()))) == expected


def test_whitespace_control(project):
    overlay = (
        "{%- if cni == 'calico' -%}\n  172.20.0.0/16\n"
        "{%- else -%}\n  10.244.0.0/16\n{%- endif -%}\n"
    )
    files = own({"command": INIT}, **GOOD | {"cni": "flannel", "overlay": overlay})
    assert cidrs(mapped(project, files)) == ["10.244.0.0/16"]
    assert project.findings() == []


@pytest.mark.parametrize("vip", ["", None])
def test_empty_variable_inside_an_endpoint(lint, vip):
    task = {"command": INIT + " --control-plane-endpoint={{ endpoint }}"}
    assert lint(own(task, vip=vip, endpoint="{{ vip }}:8443", **GOOD)) == []


def test_kubesprays_group_names_do_not_make_kubespray(project):
    task = {"command": "kubeadm init --pod-network-cidr={{ kube_pod_subnet }}"}
    files = play(task, hosts="kube_control_plane") | {
        "inventory.ini": kubespray()["inventory.ini"],
        "group_vars/all.yml": "kube_pod_subnet: 10.233.0.0/18\n",
    }
    cluster = mapped(project, files)
    assert (cidrs(cluster), project.findings()) == (["10.233.0.0/18"], [])
    assert "Kubespray" not in cluster["tools"]


def test_finding_is_at_the_variable_and_not_the_task(lint):
    files = own({"command": INIT}, **GOOD | {"overlay": "10.244.0.0/33"})
    assert lint(files) == [f"error invalid-address {at(files, '/33')}"]
