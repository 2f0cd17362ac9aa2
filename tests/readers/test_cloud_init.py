import pytest

from tests.samples import at, drop_in, edited, hosts_template, local_kubekey, rules, user_data

LOST = ["hosts-not-persistent"]
NO_EVIDENCE = ["endpoint-local-domain"]
ENTRY = "192.168.10.100 lb.kubesphere.local"
TEMPLATE = "/etc/cloud/templates/hosts.debian.tmpl"


@pytest.mark.parametrize("value", ["true", "True", "yes", "'ON'", "'1'", "template"])
def test_values_that_rewrite_the_file(lint, value):
    assert rules(lint(local_kubekey() | user_data(value))) == LOST


@pytest.mark.parametrize("value", ["false", "no", "'off'", "localhost"])
def test_values_that_keep_the_entry(lint, value):
    assert lint(local_kubekey() | user_data(value)) == []


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("#Cloud-Config", LOST),
        ("## template: jinja\n#cloud-config", LOST),
        ("# cloud-config", NO_EVIDENCE),
    ],
)
def test_user_data_needs_its_header(lint, header, expected):
    assert rules(lint(local_kubekey() | edited(user_data(), "#cloud-config", header))) == expected


def test_user_data_is_recognised_under_any_name(lint):
    files = local_kubekey() | {"vm/node.yaml": "#cloud-config\nmanage_etc_hosts: true\n"}
    assert lint(files) == ["error hosts-not-persistent vm/node.yaml:2"]


@pytest.mark.parametrize(
    "layers",
    [
        pytest.param(drop_in("99_hosts.cfg", "true"), id="drop-in alone"),
        pytest.param(user_data() | drop_in("99_hosts.cfg", "false"), id="user-data over drop-in"),
        pytest.param(drop_in("9_a.cfg", "true") | drop_in("10_b.cfg", "false"), id="string order"),
        pytest.param(
            drop_in("10_a.cfg", "true") | drop_in("99_b.yaml", "false"), id="wrong suffix"
        ),
    ],
)
def test_winning_layer_rewrites_the_file(lint, layers):
    place = at(layers, "manage_etc_hosts: true")
    assert lint(local_kubekey() | layers) == [f"error hosts-not-persistent {place}"]


@pytest.mark.parametrize(
    "layers",
    [
        user_data("false") | drop_in("99_hosts.cfg", "true"),
        drop_in("10_a.cfg", "true") | drop_in("99_b.cfg", "false"),
        {"cloud-init/etc/cloud/cloud.cfg": "manage_etc_hosts: true\n"}
        | drop_in("10_a.cfg", "false"),
    ],
)
def test_winning_layer_keeps_the_entry(lint, layers):
    assert lint(local_kubekey() | layers) == []


@pytest.mark.parametrize(
    ("name", "expected"),
    [("hosts.redhat.tmpl", []), ("hosts.ubuntu.tmpl", LOST), ("hosts.tmpl", LOST)],
)
def test_only_templates_that_cloud_init_reads_count(lint, name, expected):
    assert rules(lint(local_kubekey() | user_data() | hosts_template(name=name))) == expected


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"runcmd": [f"echo {ENTRY} >> /etc/hosts"]}, LOST),
        ({"bootcmd": [f"echo {ENTRY} >> /etc/hosts"]}, LOST),
        ({"write_files": [{"path": "/etc/hosts", "append": True, "content": ENTRY}]}, LOST),
        ({"cloud_init_modules": ["write_files", "update-etc-hosts"]}, LOST),
        ({"runcmd": [f"echo {ENTRY} >> {TEMPLATE}"]}, []),
        ({"bootcmd": [["sh", "-c", f"echo {ENTRY} >> {TEMPLATE}"]]}, []),
        ({"write_files": [{"path": TEMPLATE, "append": True, "content": ENTRY}]}, []),
        ({"runcmd": ["touch /etc/cloud/cloud-init.disabled"]}, []),
        ({"cloud_init_modules": ["write_files", "set_hostname"]}, []),
    ],
)
def test_attempts_to_keep_the_entry(lint, keys, expected):
    assert rules(lint(local_kubekey() | user_data(**keys))) == expected


def test_kubekey_script_that_edits_the_template(lint):
    script = {"name": "keep the endpoint", "bash": f"echo {ENTRY} >> {TEMPLATE}"}
    assert lint(local_kubekey(system={"preInstall": [script]}) | user_data()) == []


def test_broken_user_data_brings_no_other_finding(lint):
    assert rules(lint(local_kubekey() | user_data("[false"))) == ["syntax-error"]
