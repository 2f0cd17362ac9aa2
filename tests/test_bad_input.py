"""Nothing in a repository may crash a run, or keep its other files from being checked."""

import os
import random
import re
import signal
import subprocess
import sys
import time

import pytest

from kubelint_net.cli import terminal
from kubelint_net.policy.registry import policies
from tests.command import invoke

KUBEADM = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\n"
HOSTS = "[kube_control_plane]\nn1\n[kube_node]\nn1\n[etcd]\nn1\n"
BOMB = "a0: &a0 [x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 15)
)
OTHER = {"other/kubeadm.yaml": KUBEADM + "networking: {podSubnet: 10.96.0.0/12}\n"}
HOSTILE = {
    "alias bomb": ({"kubeadm.yaml": f"{KUBEADM}{BOMB}networking: *a14\n"}, "invalid-value"),
    "alias cycle": ({"kubeadm.yaml": KUBEADM + "networking: &a {<<: *a}\n"}, "syntax-error"),
    "brackets": ({"kubeadm.yaml": KUBEADM + "x: " + "[" * 100_000}, "unreadable-file"),
    "NUL bytes": ({"kubeadm.yaml": KUBEADM + "\0\0\0"}, "unreadable-file"),
    "long value": (
        {"kubeadm.yaml": KUBEADM + f"networking: {{podSubnet: {'a' * 1_000_000}}}\n"},
        "invalid-address",
    ),
    "long line": (
        {"etc/kubernetes/kubelet": f'KUBELET_ARGS="{"a " * 200_000}"\n'},
        "unreadable-file",
    ),
    "binary": ({"kubeadm.yaml": random.Random(0).randbytes(100_000)}, "unreadable-file"),
    "host range": ({"hosts.ini": HOSTS + "w[0:999999999]\n"}, "unreadable-file"),
    "Jinja": (
        {
            "hosts.ini": HOSTS,
            "group_vars/all.yml": 'kube_pods_subnet: "{{ 9 ** (9 ** 99) }}"\n'
            'kube_service_addresses: "{{ a }}x"\na: "{{ a }}{{ a }}"\n',
        },
        None,
    ),
}


@pytest.mark.parametrize(("files", "rule"), HOSTILE.values(), ids=HOSTILE)
def test_the_rest_is_still_checked(project, files, rule):
    project.write({f"bad/{name}": text for name, text in files.items()} | OTHER)
    found = [(finding["path"].partition("/")[0], finding["rule"]) for finding in project.findings()]
    assert found == [("bad", rule)] * bool(rule) + [("other", "cidr-overlap")]


@pytest.mark.skipif(sys.platform != "linux", reason="it needs FIFOs, and names of any bytes")
def test_odd_entries_of_a_folder(project):
    project.write({"\udcff.yaml": OTHER["other/kubeadm.yaml"]})
    os.mkfifo("kubeadm.yaml")
    os.symlink("loop", "loop")
    os.symlink(".", "self")
    assert "cidr-overlap" in project.run("check").stdout


def test_a_range_of_every_address_is_never_counted_out(project):
    pool = "apiVersion: metallb.io/v1beta1\nkind: IPAddressPool\nspec: {addresses: ['::/0']}\n"
    ranges = "networking: {podSubnet: '::/0', serviceSubnet: '::/0'}\n"
    project.write({"kubeadm.yaml": KUBEADM + ranges, "pool.yaml": pool})
    assert {"cidr-overlap", "pod-cidr-size"} <= {finding["rule"] for finding in project.findings()}
    assert "::/0" in project.run("map").stdout


def test_a_line_of_fifty_megabytes(project):
    line = b"a" * 50_000_000
    project.write({"bad/kubeadm.yaml": KUBEADM.encode() + line, "bad/blob": line} | OTHER)
    report = project.json("check")
    assert [f["rule"] for f in report["findings"]] == ["unreadable-file", "cidr-overlap"]
    assert report["summary"]["skipped"] == 1


@pytest.fixture
def on_opening(monkeypatch):
    """Act just before a file of `bad/` is opened: to root, no mode makes a file unreadable."""
    real_open = open

    def arrange(act):
        def opening(path, *arguments, **options):
            if os.path.basename(os.path.dirname(str(path))) == "bad":
                act(path)
            return real_open(path, *arguments, **options)

        monkeypatch.setattr("builtins.open", opening)

    return arrange


def test_a_file_that_may_not_be_read(project, on_opening):
    def deny(path):
        raise PermissionError(13, "Permission denied")

    project.write({"bad/kubeadm.yaml": KUBEADM, "bad/notes.yaml": "a: b\n"} | OTHER)
    on_opening(deny)
    report = project.json("check")
    assert [f["rule"] for f in report["findings"]] == ["unreadable-file", "cidr-overlap"]
    assert "permission denied" in report["findings"][0]["message"]
    assert report["summary"]["skipped"] == 1


def test_a_file_that_vanishes_is_no_finding(project, on_opening):
    project.write({"bad/kubeadm.yaml": KUBEADM} | OTHER)
    on_opening(os.remove)
    assert [finding["rule"] for finding in project.findings()] == ["cidr-overlap"]


@pytest.mark.skipif(os.name != "posix", reason="it needs POSIX's pipes")
@pytest.mark.parametrize(
    ("command", "status"), [("check", 1), ("map", 0), ("rules", 0), ("--help", 0), ("--version", 0)]
)
def test_a_closed_pipe_keeps_the_exit_status(project, command, status):
    project.write(OTHER)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        run = subprocess.run(
            [sys.executable, "-m", "kubelint_net", command], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (run.returncode, run.stderr) == (status, b"")


INTERRUPTED = """
import signal
from kubelint_net.cli import main
from kubelint_net.readers.framework.reading import Reading

signal.signal(signal.SIGINT, signal.default_int_handler)
Reading.part = lambda *_: signal.raise_signal(signal.SIGINT)
main()
"""


def test_ctrl_c_ends_the_run_with_no_traceback_and_no_verdict(project):
    project.write(OTHER)
    run = subprocess.run([sys.executable, "-c", INTERRUPTED, "check"], capture_output=True)
    assert run.returncode in (128 + signal.SIGINT, -signal.SIGINT)
    assert (run.stdout, run.stderr.strip()) == (b"", b"")


def test_a_bug_in_one_reader_names_the_file_and_keeps_the_other_findings(project, monkeypatch):
    def broken(file, reading):
        raise KeyError("hunter2")

    monkeypatch.setattr("kubelint_net.readers.installers.kind.read", broken)
    project.write({"kind.yaml": "kind: Cluster\napiVersion: kind.x-k8s.io/v1alpha4\n"} | OTHER)
    checked, mapped = (invoke(command) for command in ("check", "map"))
    assert "cidr-overlap" in checked.stdout
    for result in (checked, mapped):
        assert result.exit_code == 2
        assert re.search("kind.yaml.*KeyError.*Please report it", result.stderr)
        assert "hunter2" not in result.output


def test_progress_is_shown_on_a_terminal_and_wiped(capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(terminal, "_PATIENCE", 0)
    shown = ""
    with terminal.progress("Checking"):
        for _ in range(3000):
            if "Checking: 0 s" in (shown := shown + capsys.readouterr().err):
                break
            time.sleep(0.01)
    assert "Checking: 0 s" in shown
    assert capsys.readouterr().err.endswith(" \r")


SCRAPS = ["", "[]", "{a: b}", '"', "\\", "${X}", "{{ x }}", "::/0", "²", "“a”", "\n", "$(", "-1"]


@pytest.mark.parametrize("rule", policies())
def test_a_mangled_example_gives_a_verdict(project, rule):
    chance, files = random.Random(rule), policies()[rule].prose().bad
    for _ in range(5):
        name = chance.choice(sorted(files))
        word = chance.choice(list(re.finditer(r"[\w./:-]+|\S", files[name])))
        text = word.string[: word.start()] + chance.choice(SCRAPS) + word.string[word.end() :]
        result = project.write(files | {name: text.encode()}).run("check")
        assert result.exit_code in (0, 1) or re.search(r"\.kubelint-net\S+:\d", result.stderr)
