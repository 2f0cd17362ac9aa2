from base64 import b64encode
from textwrap import indent

import pytest

from tests.samples import at, flannel_json, kubeadm, kubelet, rules

BAD = "10.244.0.300"
CONFIG = kubeadm(pod=f"{BAD}/16")["kubeadm.yaml"]
UNIT = f"[Service]\nExecStart=/usr/bin/kubelet \\\n  --cluster-dns={BAD}\n"
INNER = {
    "/etc/kubernetes/kubeadm.yaml": CONFIG,
    "/etc/systemd/system/kubelet.service": UNIT,
    "/etc/sysconfig/kubelet": f'# flags\nKUBELET_EXTRA_ARGS="--cluster-dns={BAD}"\n',
    "/etc/flannel-config.json": flannel_json(f"{BAD}/16")["flannel-config.json"],
}


def block(text, depth):
    return "|\n" + indent(text, " " * depth)


def manifest(kind, field, value):
    head = f"apiVersion: v1\nkind: {kind}\nmetadata:\n  name: kubeadm-config\n"
    return {"config.yaml": f"{head}{field}:\n  ClusterConfiguration: {value}"}


def encoded(text):
    return b64encode(text.encode()).decode()


OUTER = {
    "cat": lambda path, text: {"setup.sh": f"#!/bin/sh\ncat > {path} <<'EOF'\n{text}EOF\n"},
    "tee": lambda path, text: {"setup.sh": f"cat <<EOF | sudo tee {path}\n{text}EOF\n"},
    "tabs": lambda path, text: {"setup.sh": f"tee {path} <<-EOF\n" + indent(f"{text}EOF\n", "\t")},
    "write_files": lambda path, text: {
        "user-data": f"#cloud-config\nwrite_files:\n- path: {path}\n  content: {block(text, 4)}"
    },
    "container linux": lambda path, text: {
        "node.yaml": f"storage:\n  files:\n  - path: {path}\n    filesystem: root\n"
        f"    contents:\n      inline: {block(text, 8)}"
    },
    "heredoc in write_files": lambda path, text: OUTER["write_files"](
        "/opt/setup.sh", OUTER["cat"](path, text)["setup.sh"]
    ),
}


@pytest.mark.parametrize("path", INNER)
@pytest.mark.parametrize("outer", OUTER)
def test_place_is_in_the_outer_file(project, outer, path):
    files = OUTER[outer](path, INNER[path])
    (finding,) = project.write(files).findings()
    assert finding["rule"] == "invalid-address"
    assert f"{finding['path']}:{finding['line']}" == at(files, BAD)
    line = files[finding["path"]].split("\n")[finding["line"] - 1]
    assert line[finding["column"] - 1 :].lstrip('"').startswith(BAD)


COREOS = "#cloud-config\ncoreos:\n  units:\n  - name: kubelet.service\n"
IGNITION = "systemd:\n  units:\n  - name: kubelet.service\n"
DROP_IN = f'[Service]\nEnvironment="KUBELET_EXTRA_ARGS=--cluster-dns={BAD}"\n'


@pytest.mark.parametrize(
    "files",
    [
        {"node.yaml": f"{COREOS}    command: start\n    content: {block(UNIT, 6)}"},
        {
            "node.yaml": f"{COREOS}    drop-ins:\n    - name: 20-dns.conf\n      content: "
            + block(DROP_IN, 8)
        },
        {"node.yaml": f"{IGNITION}    enabled: true\n    contents: {block(UNIT, 6)}"},
        {
            "node.yaml": f"{IGNITION}    dropins:\n    - name: 20-dns.conf\n      contents: "
            + block(DROP_IN, 8)
        },
        {"user-data": f"#cloud-config\nruncmd:\n- kubeadm init --pod-network-cidr={BAD}/16\n"},
        {"user-data": f"#cloud-config\nruncmd:\n- [kubeadm, init, --service-cidr={BAD}/16]\n"},
        {"setup.sh": f"echo 'KUBELET_EXTRA_ARGS=--node-ip={BAD}' > /etc/default/kubelet\n"},
        manifest("ConfigMap", "data", block(CONFIG, 4)),
        manifest("Secret", "stringData", block(CONFIG, 4)),
    ],
)
def test_units_commands_and_data(lint, files):
    assert lint(files) == [f"error invalid-address {at(files, BAD)}"]


@pytest.mark.parametrize(
    "files",
    [
        manifest("Secret", "data", f"{encoded(CONFIG)}\n"),
        {
            "user-data": "#cloud-config\nwrite_files:\n- path: /etc/kubeadm.yaml\n  encoding: b64\n"
            f"  content: {encoded(CONFIG)}\n"
        },
    ],
)
def test_base64_is_reported_at_its_line(lint, files):
    assert lint(files) == [f"error invalid-address {at(files, encoded(CONFIG))}"]


@pytest.mark.parametrize(("word", "expected"), [("EOF", ["invalid-address"]), ("'EOF'", [])])
def test_only_an_unquoted_heredoc_expands(lint, word, expected):
    body = kubeadm(pod="${PODS}")["kubeadm.yaml"]
    files = {"setup.sh": f"PODS={BAD}/16\ncat > kubeadm.yaml <<{word}\n{body}EOF\n"}
    assert rules(lint(files)) == expected


def test_doubled_backslash_in_a_heredoc_is_a_continuation(lint):
    (text,) = kubelet("--v=2 \\\\\n--cluster-dns=10.96.0.10").values()
    assert lint({"setup.sh": f"cat > /etc/kubernetes/kubelet <<EOF\n{text}EOF\n"}) == []
