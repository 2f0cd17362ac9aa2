import pytest

from tests.readers.test_kubekey_versions import v4
from tests.samples import (
    drop_in,
    edited,
    hosts_template,
    kubekey,
    local_kubekey,
    user_data,
    verdicts,
    yaml,
)

LOST = ["error hosts-not-persistent"]
NAME = "lb.kubesphere.local"
ENTRY = f"192.168.10.100 {NAME}"
TEMPLATE = "/etc/cloud/templates/hosts.debian.tmpl"


def task(module, arguments):
    return {"prepare.yml": yaml([{"hosts": "all", "tasks": [{module: arguments}]}])}


def written(path, content=ENTRY, **more):
    return user_data(write_files=[{"path": path, "content": content, **more}])


def script(command):
    return {"prepare.sh": f"#!/bin/bash\nset -e\n{command}\n"}


def hook(stage, command):
    return local_kubekey(system={stage: [{"name": "endpoint", "bash": command}]})


WAYS = {
    "cloud-init file": lambda path: written(path, append=True),
    "deferred file": lambda path: written(path, append=True, defer=True),
    "lineinfile": lambda path: task("lineinfile", {"path": path, "line": ENTRY}),
    "short form": lambda path: task("lineinfile", f'dest={path} line="{ENTRY}"'),
    "blockinfile": lambda path: task("ansible.builtin.blockinfile", {"path": path, "block": ENTRY}),
    "shell task": lambda path: task("shell", f"echo '{ENTRY}' >> {path}"),
    "echo": lambda path: script(f"echo '{ENTRY}' >> {path}"),
    "tee": lambda path: script(f"echo '{ENTRY}' | sudo tee -a {path}"),
    "here-document": lambda path: script(f"cat >> {path} <<EOF\n{ENTRY}\nEOF"),
    "preInstall": lambda path: hook("preInstall", f"echo {ENTRY} >> {path}"),
    "postInstall": lambda path: hook("postInstall", f"echo {ENTRY} >> {path}"),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("path", "expected"),
    [(TEMPLATE, []), ("/etc/hosts", LOST), ("/etc/cloud/templates/hosts.ubuntu.tmpl", LOST)],
)
def test_only_the_template_outlives_a_reboot(lint, way, path, expected):
    assert verdicts(lint(local_kubekey() | user_data() | WAYS[way](path))) == expected


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (hosts_template(f"# {ENTRY}"), LOST),
        (hosts_template("192.168.10.5 registry.corp.example"), LOST),
        (script(f"# echo {ENTRY} >> {TEMPLATE}"), LOST),
        (task("lineinfile", {"path": TEMPLATE, "line": ENTRY, "state": "absent"}), LOST),
        (local_kubekey(dns={"nodeEtcHosts": ENTRY}), LOST),
        (local_kubekey(dns={"dnsEtcHosts": ENTRY}), LOST),
        (
            written(
                "/var/lib/cloud/scripts/per-boot/lb.sh", f"#!/bin/sh\necho {ENTRY} >> /etc/hosts\n"
            ),
            [],
        ),
        (task("file", {"path": "/etc/cloud/cloud-init.disabled", "state": "touch"}), []),
        (task("file", {"path": "/etc/cloud/cloud-init.disabled", "state": "absent"}), LOST),
    ],
)
def test_other_attempts(lint, more, expected):
    assert verdicts(lint(local_kubekey() | user_data() | more)) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ({"cloud-init/etc/cloud/cloud.cfg": "manage_etc_hosts: true\n"}, []),
        (drop_in("10_site.cfg", "true"), []),
        (drop_in("99_site.cfg", "true"), LOST),
        (user_data(), LOST),
    ],
    ids=["cloud.cfg", "earlier drop-in", "later drop-in", "user-data"],
)
@pytest.mark.parametrize(
    "edit",
    [
        task(
            "copy",
            {"dest": "/etc/cloud/cloud.cfg.d/50_hosts.cfg", "content": "manage_etc_hosts: false\n"},
        ),
        script("echo 'manage_etc_hosts: false' > /etc/cloud/cloud.cfg.d/50_hosts.cfg"),
    ],
    ids=["task", "script"],
)
def test_switching_off_beats_only_lower_layers(lint, edit, source, expected):
    assert verdicts(lint(local_kubekey() | source | edit)) == expected


@pytest.mark.parametrize(
    ("distro", "family", "expected"),
    [
        ("ubuntu", "debian", []),
        ("ubuntu", "redhat", LOST),
        ("rocky", "redhat", []),
        ("rocky", "debian", LOST),
    ],
)
def test_template_must_be_the_os_familys(lint, distro, family, expected):
    config = yaml({"manage_etc_hosts": True, "system_info": {"distro": distro}})
    system = {"cloud-init/etc/cloud/cloud.cfg": config}
    files = local_kubekey() | system | hosts_template(name=f"hosts.{family}.tmpl")
    assert verdicts(lint(files)) == expected


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (kubekey() | user_data(), ["warning hosts-not-persistent"]),
        (kubekey(endpoint={"address": "", "externalDNS": True}) | user_data(), []),
        (local_kubekey(), ["warning endpoint-local-domain"]),
        (local_kubekey() | {".kubelint-net.yaml": "hosts-persistent: true\n"}, []),
        (edited(v4(), "api.corp.example", NAME) | user_data(), LOST),
        (
            edited(v4(native={"localDNS": ["/etc/hosts", TEMPLATE]}), "api.corp.example", NAME)
            | user_data(),
            [],
        ),
    ],
)
def test_which_names_are_at_risk(lint, files, expected):
    assert verdicts(lint(files)) == expected


@pytest.mark.parametrize(
    ("endpoint", "address"),
    [
        ({}, "192.168.10.100"),
        ({"address": ""}, "192.168.10.11"),
        ({"address": "", "internalLoadbalancer": "haproxy"}, "127.0.0.1"),
    ],
)
@pytest.mark.parametrize(("distro", "family"), [("ubuntu", "debian"), ("rocky", "redhat")])
def test_help_gives_lines_that_mend_it(project, endpoint, address, distro, family):
    data = user_data(system_info={"distro": distro})
    project.write(kubekey(endpoint={"domain": "api.lab.local"} | endpoint) | data)
    (advice,) = [f["help"] for f in project.findings() if f["rule"] == "hosts-not-persistent"]
    assert f"{address} api.lab.local" in advice
    assert f"hosts.{family}.tmpl" in advice
    lines = advice[advice.index("write_files:") :]
    project.write({path: f"{text}{lines}\n" for path, text in data.items()})
    assert {f["rule"] for f in project.findings()} <= {"endpoint-address-empty"}
