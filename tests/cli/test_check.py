import contextlib
import json
import os
import subprocess
import sys

import pytest

SETTINGS = ".kubelint-net.yaml"
KUBEADM = """\
apiVersion: kubeadm.k8s.io/v1beta4
kind: ClusterConfiguration
networking:
  podSubnet: {}
  serviceSubnet: 10.96.0.0/16
"""
SERVICE = """\
apiVersion: v1
kind: Service
metadata: {name: web}
spec:
  clusterIP: 10.50.0.80
"""
KUBEKEY = """\
apiVersion: kubekey.kubesphere.io/v1alpha2
kind: Cluster
metadata: {name: shop}
spec:
  hosts:
    - {name: cp1, address: 192.168.5.11, internalAddress: 192.168.5.11}
  roleGroups: {etcd: [cp1], control-plane: [cp1], worker: [cp1]}
  controlPlaneEndpoint:
    domain: api.shop.example
    address: ""
"""
OVERLAP, OUTSIDE = "cidr-overlap", "cluster-ip-out-of-range"
CLEAN = {"kubeadm.yaml": KUBEADM.format("10.244.0.0/16")}
TWO_ERRORS = {"kubeadm.yaml": KUBEADM.format("10.96.0.0/17"), "web.yaml": SERVICE}
ONE_FINDING = {
    "note": {"cluster.yaml": KUBEKEY},
    "warning": {"kubeadm.yaml": KUBEADM.format("10.96.0.0/12")},
    "error": {**CLEAN, "web.yaml": SERVICE},
}
ESCAPE = "\x1b["


def test_a_clean_cluster_exits_0_with_a_summary(project):
    result = project.write(CLEAN).run("check")
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout.strip()


@pytest.mark.parametrize("severity", ONE_FINDING)
@pytest.mark.parametrize(
    ("arguments", "failing"),
    [
        ([], {"warning", "error"}),
        (["--fail-on", "note"], {"note", "warning", "error"}),
        (["--fail-on", "warning"], {"warning", "error"}),
        (["--fail-on", "error"], {"error"}),
    ],
)
def test_fail_on_sets_the_status_and_hides_nothing(project, severity, arguments, failing):
    result = project.write(ONE_FINDING[severity]).run("check", "--format", "json", *arguments)
    report = json.loads(result.stdout)
    assert [f["severity"] for f in report["findings"]] == [severity]
    assert report["summary"][f"{severity}s"] == 1
    assert result.exit_code == (1 if severity in failing else 0)


@pytest.mark.parametrize(("arguments", "status"), [([], 0), (["--fail-on", "warning"], 1)])
def test_the_fail_on_option_wins_over_the_setting(project, arguments, status):
    project.write({**ONE_FINDING["warning"], SETTINGS: "fail-on: error\n"})
    assert project.run("check", *arguments).exit_code == status


@pytest.mark.parametrize(("level", "severities"), [("off", []), ("note", ["note"])])
def test_the_rules_setting_changes_a_severity(project, level, severities):
    project.write({**ONE_FINDING["error"], SETTINGS: f"rules: {{{OUTSIDE}: {level}}}\n"})
    assert [f["severity"] for f in project.findings()] == severities
    assert project.run("check").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "rules"),
    [
        ("", [OVERLAP, OUTSIDE]),
        (f"--select {OVERLAP}", [OVERLAP]),
        (f"--select {OVERLAP},{OUTSIDE}", [OVERLAP, OUTSIDE]),
        (f"--select {OVERLAP} --select {OUTSIDE}", [OVERLAP, OUTSIDE]),
        ("--select syntax-error", []),
        (f"--ignore {OVERLAP}", [OUTSIDE]),
        (f"--ignore {OVERLAP},{OUTSIDE}", []),
        (f"--ignore {OVERLAP} --ignore {OUTSIDE}", []),
        (f"--select {OVERLAP},{OUTSIDE} --ignore {OUTSIDE}", [OVERLAP]),
    ],
)
def test_select_and_ignore(project, arguments, rules):
    result = project.write(TWO_ERRORS).run("check", "--format", "json", *arguments.split())
    report = json.loads(result.stdout)
    assert sorted(f["rule"] for f in report["findings"]) == rules
    assert report["summary"]["errors"] == len(rules)
    assert result.exit_code == (1 if rules else 0)


@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [
        ("--select no-such-rule", "no-such-rule"),
        (f"--ignore {OVERLAP},no-such-rule", "no-such-rule"),
        ("--fail-on fatal", "fatal"),
        ("--format morse", "morse"),
        ("--frobnicate", "frobnicate"),
        ("--root nowhere", "nowhere"),
        ("kubeadm.yaml missing.yaml", "missing.yaml"),
        ("--format json missing.yaml", "missing.yaml"),
    ],
)
def test_bad_usage_exits_2_and_is_named_on_stderr(project, arguments, culprit):
    result = project.write(TWO_ERRORS).run("check", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert culprit in result.stderr


@pytest.mark.parametrize("text", ["fail-on: fatal", "rules: {no-such-rule: error}", "rules: ["])
def test_bad_settings_exit_2(project, text):
    result = project.write({**CLEAN, SETTINGS: text}).run("check")
    assert (result.exit_code, result.stdout) == (2, "")
    assert SETTINGS in result.stderr


def test_recognising_nothing_says_what_was_looked_for(project):
    result = project.write({"compose.yaml": "services: {}\n"}).run("check")
    assert result.exit_code == 0
    assert "kubeadm" in result.output
    summary = project.json("check")["summary"]
    assert (summary["files"], summary["clusters"]) == (0, 0)


@pytest.mark.parametrize(("files", "status"), [({}, 2), (CLEAN, 0), (TWO_ERRORS, 1)])
def test_require_cluster(project, files, status):
    assert project.write(files).run("check", "--require-cluster").exit_code == status


def test_verbose_lists_files_and_unresolved_values(project):
    project.write({"kubeadm.yaml": KUBEADM.format('"{{ pod_range }}"')})
    assert project.json("check", "--verbose")["summary"]["unresolved"] == 1
    assert "kubeadm.yaml" not in project.run("check").output
    result = project.run("check", "--verbose")
    assert result.exit_code == 0
    assert "kubeadm.yaml:4" in result.output


def test_text_quotes_every_side_of_a_conflict_on_stdout(project):
    [finding] = project.write(ONE_FINDING["error"]).findings()
    result = project.run("check")
    assert (result.exit_code, result.stderr) == (1, "")
    for part in (OUTSIDE, "web.yaml:5:14", "clusterIP: 10.50.0.80", finding["label"]):
        assert part in result.stdout
    for part in ("kubeadm.yaml:5:18", "serviceSubnet: 10.96.0.0/16"):
        assert part in result.stdout


def test_json_places_start_at_1_and_end_past_the_value(project):
    report = project.write(ONE_FINDING["error"]).json("check")
    [finding] = report["findings"]
    keys = ("path", "line", "column", "end_line", "end_column")
    assert [[place[key] for key in keys] for place in (finding, *finding["related"])] == [
        ["web.yaml", 5, 14, 5, 24],
        ["kubeadm.yaml", 5, 18, 5, 30],
    ]
    assert (report["version"], report["summary"]["files"], report["summary"]["clusters"]) == (
        1,
        2,
        1,
    )


def test_a_file_that_cannot_be_parsed_leaves_the_others_checked(lint):
    files = {
        "east/kubeadm.yaml": KUBEADM.format("10.244.0.0/16: oops"),
        "west/kubeadm.yaml": KUBEADM.format("10.96.0.0/17"),
    }
    assert lint(files) == [
        "error syntax-error east/kubeadm.yaml:4",
        "error cidr-overlap west/kubeadm.yaml:4",
    ]


def test_no_colour_off_a_terminal(project, monkeypatch):
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    project.write(TWO_ERRORS)
    command = [sys.executable, "-m", "kubelint_net", "check"]
    output = subprocess.run(command, capture_output=True, text=True).stdout
    assert OVERLAP in output
    assert ESCAPE not in output


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("no_color", "output_format", "coloured"),
    [("", "text", True), ("1", "text", False), ("", "json", False)],
)
def test_colour_on_a_terminal(project, no_color, output_format, coloured):
    project.write(TWO_ERRORS)
    command = [sys.executable, "-m", "kubelint_net", "check", "--format", output_format]
    environment = {**os.environ, "TERM": "xterm", "NO_COLOR": no_color}
    environment.pop("FORCE_COLOR", None)
    screen, terminal = os.openpty()
    output = b""
    with subprocess.Popen(command, stdout=terminal, env=environment):
        os.close(terminal)
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with EIO
            while chunk := os.read(screen, 4096):
                output += chunk
    os.close(screen)
    assert OVERLAP in output.decode()
    assert (ESCAPE in output.decode()) == coloured
