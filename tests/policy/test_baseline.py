import json
import os

import pytest

from tests.samples import edited, kubeadm, kubelet, rules, service

BASELINE = ".kubelint-net-baseline.json"
BROKEN = kubeadm(pod="10.41.0.0/17", service="10.41.0.0/16")


@pytest.fixture
def adopted(project):
    assert project.write(BROKEN).run("check", "--write-baseline").exit_code == 0
    return project


def counts(project):
    report = project.json("check")
    return (
        len(report["findings"]),
        report["summary"]["baselined"],
        report["summary"]["stale_baseline"],
    )


def test_format_of_version_1(adopted):
    entry = {
        "path": "kubeadm.yaml",
        "rule": "cidr-overlap",
        "values": ["10.41.0.0/17", "10.41.0.0/16"],
    }
    assert json.loads((adopted.root / BASELINE).read_text()) == {"version": 1, "findings": [entry]}


def test_only_new_findings_are_shown(adopted, lint):
    assert rules(lint(service("10.9.0.20"))) == ["cluster-ip-out-of-range"]
    assert len(adopted.findings("--no-baseline")) == 2


def test_entry_outlives_reformatting(adopted):
    flow = "# moved\n\nnetworking: {serviceSubnet: '10.41.0.0/16', podSubnet: \"10.41.0.0/17\"}\n"
    adopted.write({"kubeadm.yaml": kubeadm()["kubeadm.yaml"] + flow})
    assert counts(adopted) == (0, 1, 0)


@pytest.mark.parametrize(("value", "expected"), [("10.41.0.0/18", 1), ("10.40.0.0/16", 0)])
def test_entry_goes_stale_when_the_value_changes(adopted, value, expected):
    assert counts(adopted.write(edited(BROKEN, "10.41.0.0/17", value))) == (expected, 0, 1)


def test_each_entry_hides_one_finding(project):
    project.write(kubelet("--v=2 stray")).run("check", "--write-baseline")
    assert counts(project.write(kubelet("--v=2 stray --a=1 stray"))) == (1, 1, 0)


def test_rules_that_did_not_run_keep_their_entries(adopted):
    adopted.run("check", "--write-baseline", "--select", "public-cidr")
    assert counts(adopted) == (0, 1, 0)


def test_no_secret_is_stored(project):
    project.write({"kubelet": 'KUBELET_ARGS="--v=2 --token=hunter2hunter""\n'})
    project.run("check", "--write-baseline")
    stored = (project.root / BASELINE).read_text()
    assert "unbalanced-quote" in stored
    assert "hunter" not in stored


@pytest.mark.parametrize(
    "text", ["<<<<<<< HEAD\n", "[]", '{"version": 2}', '{"version": 1, "findings": [{"rule": 1}]}']
)
@pytest.mark.parametrize("flags", [[], ["--write-baseline"]])
def test_bad_baseline_exits_2_and_stays(project, text, flags):
    result = project.write(BROKEN | {BASELINE: text}).run("check", *flags)
    assert result.exit_code == 2
    assert BASELINE in result.stderr
    assert (project.root / BASELINE).read_text() == text


def test_failed_write_leaves_the_old_file(adopted, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    before = {path.name: path.read_bytes() for path in adopted.root.iterdir()}
    monkeypatch.setattr(os, "fsync", full_disk)
    result = adopted.run("check", "--write-baseline")
    assert (result.exit_code, "No space" in result.stderr) == (2, True)
    assert {path.name: path.read_bytes() for path in adopted.root.iterdir()} == before
