"""No output holds a secret, whatever its key is called."""

import random
import shutil
import string
from pathlib import Path

import pytest

from kubelint_net.cli.check import FORMATS
from kubelint_net.lsp.session import Session
from kubelint_net.masking.lines import mask_line
from kubelint_net.results.line_hashes import line_hashes
from tests.samples import flanneld, kubeadm, kubelet, kubespray

SECRET = "Hunter2xyz"
TREES = sorted((Path(__file__).parent / "leaks").iterdir())
COMMANDS = [
    *(("check", "--format", name) for name in FORMATS),
    *(("map", "--verbose", "--format", name) for name in ("text", "json", "svg")),
    ("check", "--verbose"),
    ("check", "--diff"),
    ("check", "--write-baseline"),
]
CONFIG = kubeadm()["kubeadm.yaml"]
FILES = {
    "token-as-login": kubelet(f"--v=2 http://{SECRET}@proxy"),
    "query": kubelet(f"--v=2 http://proxy/?t={SECRET}"),
    "marked-setting": kubelet(f"--v=2 kennwort={SECRET}"),
    "marked-after-its-flag": kubelet(f"--password-root= {SECRET}"),
    "mended-line": flanneld(f"--kennwort={SECRET} eth1"),
    "curly-quotes": flanneld(f"--kennwort=“{SECRET}”"),
    "open-quote": kubespray(worker=f'node2 ip=192.168.10.12 kennwort="{SECRET}'),
    "stray-word": kubespray(worker=f"node2 ip=192.168.10.12 kennwort=a {SECRET}"),
    "taken-for-an-alias": {"kubeadm.yaml": f"{CONFIG}kennwort: *{SECRET}\n"},
    "taken-for-a-tag": {"kubeadm.yaml": f"{CONFIG}kennwort: !a!{SECRET} b\n"},
    "folded-in": {"kubeadm.yaml": f"{CONFIG}networking:\n  podSubnet: 10.0.0.0/16\n    {SECRET}\n"},
    "endpoint": kubeadm(controlPlaneEndpoint=f"{SECRET}@api.example:6443"),
}


def assert_no_leak(project):
    session = Session()
    session.folders = [str(project.root)]
    session.check()
    assert session.findings
    outputs = [repr(session.findings), *(project.run(*each).output for each in COMMANDS)]
    outputs.append((project.root / ".kubelint-net-baseline.json").read_text())
    assert [output for output in outputs if SECRET[1:].lower() in output.lower()] == []


@pytest.mark.parametrize("tree", TREES, ids=lambda tree: tree.name)
def test_trees(project, tree):
    shutil.copytree(tree, project.root, dirs_exist_ok=True)
    assert_no_leak(project)


@pytest.mark.parametrize("name", FILES)
def test_files(project, name):
    assert_no_leak(project.write(FILES[name]))


@pytest.mark.parametrize(
    "line",
    [
        "n1 ip=10.0.0.1 kennwort=%s",
        "n1 ip=10.0.0.1 kennwort='a b %s' x=1",
        "- {name: a, mima: %s, port: 22}",
        '{"name":"a","mima":"%s"}',
        "  %s, address: 10.0.0.1}",
        "- {name: DB, value: %s}",
        "address: 10.0.0.1 # root / %s",
        "echo '%s' | sudo -S kubeadm init",
        "sudo -S kubeadm init <<< %s",
        "mysql -p%s && kubeadm init",
        'ARGS="--v=2 --sesame %s --port=1"',
        "--sesame=%s",
        "HTTP_PROXY=http://%s@proxy:3128",
        "https_proxy=%s@proxy:3128",
        "--discovery=https://discovery.etcd.io/%s",
        "server: https://a.example/x?sig=%s",
        "dsn=host=a;x=%s",
        'config.vm.provision "shell", args: ["%s"]',
    ],
)
def test_random_secrets_are_masked_in_place(line):
    chance = random.Random(line)
    for _ in range(100):
        secret = "".join(chance.choices(string.ascii_letters + string.digits + "!%^+_-.~", k=14))
        masked = mask_line(line % secret)
        assert len(masked) == len(line % secret)
        assert not any(secret[start : start + 5] in masked for start in range(10)), masked


@pytest.mark.parametrize(
    "line",
    [
        "n1 ansible_host=10.0.0.1 ip=10.0.0.1 etcd_member_name=etcd1",
        "- {name: node1, address: 10.0.0.1, internalAddress: 'fd00::1', user: ops}",
        "cp1 hostname=cp1 ansible_host=10.0.0.1",
        'resource "aws_instance" "workers" {',
        "#!/usr/bin/env bash",
        "  control-plane: [node1, node2]",
        '{"Network": "10.244.0.0/16", "SubnetLen": 24, "Backend": {"Type": "vxlan"}}',
        'KUBELET_ARGS="--cluster-dns=10.254.0.10 --cluster-domain=cluster.local --v=2"',
        'Environment="HTTP_PROXY=http://proxy.corp:3128/" "NO_PROXY=localhost,.corp,10.0.0.0/8"',
        "sudo kubeadm init --apiserver-advertise-address ${IP} --node-name cp1 \\",
        "curl -sfL https://get.k3s.io | sh -s - server --disable traefik",
        "ExecStart=/usr/bin/etcd --initial-cluster=a=http://10.0.0.1:2380",
        'kube_vip_address: "{{ hostvars.first.ip }}"',
        "    server cp1 10.0.0.1:6443 check",
        "192.168.10.100 lb.kubesphere.local lb",
        "  cidr_block = var.subnet",
    ],
)
def test_ordinary_lines_stay_whole(line):
    assert mask_line(line) == line


def test_carets_stay_under_the_value_after_wide_masked_text(project):
    project.write(
        {"up.sh": "echo 密码密码 | sudo -S kubeadm init --pod-network-cidr=10.96.0.0/16\n"}
    )
    source, marks = project.run("check").stdout.splitlines()[3:5]
    assert (source.isascii(), source.index("10.96")) == (True, marks.index("^"))


def test_line_hash_is_githubs_own_where_nothing_is_masked():
    assert line_hashes("", {1}) == {1: "c129715d7a2bc9a3:1"}
    assert line_hashes("port: 1\n", {2}) == {2: "c129715d7a2bc9a3:1"}
    text = "port: 1\n" * 40
    hashes = line_hashes(text, {1, 2})
    assert hashes[2] == hashes[1].replace(":1", ":2")
    assert line_hashes("\n" + text.replace("\n", "\r\n  "), {2})[2] == hashes[1]


def test_line_hash_in_sarif_does_not_depend_on_a_secret(project):
    def line_hash(secret, pod="10.96.0.0/16"):
        script = f"X={secret} kubeadm init --pod-network-cidr={pod}\nY={secret}\n"
        log = project.write({"up.sh": script}).run("check", "--format", "sarif").stdout
        return log.split('"primaryLocationLineHash": ')[1].split()[0]

    assert line_hash("abcdef") == line_hash("uvwxyz") != line_hash("abcdef", "10.97.0.0/16")
