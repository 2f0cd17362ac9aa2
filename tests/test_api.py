from pathlib import Path

import pytest

import kubelint_net

BROKEN = """
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    networking:
      podSubnet: 10.100.0.0/16
"""


@pytest.mark.parametrize("kind", [str, Path])
def test_check_gives_the_findings_of_the_command(project, kind):
    [expected] = project.write({"site/kubeadm.yaml": BROKEN}).findings("site")
    report = kubelint_net.check([kind("site")])
    assert isinstance(report, kubelint_net.Report)
    [finding] = report.findings
    assert (finding.rule, finding.severity) == ("cidr-overlap", "error")
    assert (finding.path, finding.line, finding.column) == ("site/kubeadm.yaml", 4, 14)
    assert finding.message == expected["message"]
    assert (report.summary.files, report.summary.clusters, report.summary.errors) == (1, 1, 1)


def test_check_prints_nothing(project, capsys):
    project.write({"kubeadm.yaml": BROKEN})
    assert kubelint_net.check(["."]).findings
    assert capsys.readouterr() == ("", "")


def test_a_second_call_sees_an_edit(project):
    project.write({"kubeadm.yaml": BROKEN})
    assert kubelint_net.check(["."]).findings
    project.write({"kubeadm.yaml": BROKEN.replace("10.100.", "10.244.")})
    assert not kubelint_net.check(["."]).findings


def test_an_empty_folder_gives_an_empty_report(project):
    report = kubelint_net.check([project.root])
    assert (len(report.findings), report.summary.files, report.summary.clusters) == (0, 0, 0)


def test_a_missing_path_is_a_usage_error(project):
    with pytest.raises(kubelint_net.UsageError, match="nowhere"):
        kubelint_net.check([project.root / "nowhere"])
