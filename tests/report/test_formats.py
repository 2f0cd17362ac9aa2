import json
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

import pytest

from tests.command import invoke
from tests.samples import (
    apiserver,
    dns_service,
    edited,
    extra_args,
    flanneld,
    kubeadm,
    kubekey,
    kubelet,
    under,
)

FORMATS = ["text", "concise", "json", "github", "gitlab", "sarif", "junit"]
CLEAN = kubeadm(pod="10.244.0.0/16", service="10.96.0.0/12")
OVERLAP = kubeadm(pod="10.96.0.0/16", service="10.96.0.0/12")
AWKWARD = "a\n::error::b,%0A<i>&\x1b[31m"
SHOWN = AWKWARD.replace("\n", "\ufffd").replace("\x1b", "\ufffd")
SVG = "{http://www.w3.org/2000/svg}"


def report(project, name, *arguments):
    return invoke("check", "--format", name, *arguments).stdout


def results(project):
    return json.loads(report(project, "sarif"))["runs"][0]["results"]


@pytest.fixture
def finding(project):
    (only,) = project.write(OVERLAP).findings()
    return only


def test_concise_and_github_give_one_line_for_a_finding(project, finding):
    line, column, message = finding["line"], finding["column"], finding["message"]
    expected = f"kubeadm.yaml:{line}:{column}: error[cidr-overlap]: {message}\n"
    assert report(project, "concise") == expected
    (annotation,) = report(project, "github").splitlines()
    assert annotation.startswith(
        f"::error title=kubelint-net (cidr-overlap),file=kubeadm.yaml,line={line},endLine={line},"
        f"col={column},endColumn={finding['end_column']}::{message}%0Akubeadm.yaml:"
    )


def test_gitlab_has_the_fields_of_a_code_quality_report(project, finding):
    (issue,) = json.loads(report(project, "gitlab"))
    assert len(issue.pop("fingerprint")) == 32
    assert issue == {
        "description": finding["message"],
        "check_name": "cidr-overlap",
        "severity": "critical",
        "location": {"path": "kubeadm.yaml", "lines": {"begin": finding["line"]}},
    }


def test_sarif_has_rule_help_and_both_sides(project, finding):
    log = json.loads(report(project, "sarif"))
    (run,) = log["runs"]
    (result,) = run["results"]
    rule = run["tool"]["driver"]["rules"][result["ruleIndex"]]
    assert (log["version"], result["level"]) == ("2.1.0", "error")
    assert rule["id"] == result["ruleId"] == "cidr-overlap"
    assert rule["help"]["text"]
    places = [each["physicalLocation"] for each in result["locations"] + result["relatedLocations"]]
    assert {place["artifactLocation"]["uri"] for place in places} == {"kubeadm.yaml"}
    assert sorted(place["region"]["startLine"] for place in places) == [4, 5]
    assert places[0]["region"]["startColumn"] == finding["column"]


def test_junit_fails_findings_and_passes_other_files(project, finding):
    (suite,) = fromstring(report(project.write(dns_service("10.96.0.10")), "junit"))
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    assert {case.get("file"): [(e.tag, e.get("message")) for e in case] for case in suite} == {
        "kubeadm.yaml": [("failure", finding["message"])],
        "kube-dns.yaml": [],
    }


def test_a_clean_project_gives_empty_but_valid_reports(project):
    project.write(CLEAN)
    assert [report(project, name) for name in ("concise", "github", "gitlab")] == ["", "", "[]\n"]
    assert results(project) == []
    assert fromstring(report(project, "junit")).get("failures") == "0"


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "files",
    [under(AWKWARD, OVERLAP), kubeadm(apiServer=extra_args(f"--{AWKWARD}", "b"))],
    ids=["name", "value"],
)
def test_awkward_text_stays_text(project, files, name):
    (finding,) = project.write(files).findings()
    shown = report(project, name)
    assert finding["rule"] in shown
    assert "\x1b" not in shown
    assert "\n::error::" not in shown
    if name in ("concise", "github"):
        assert shown.count("\n") == 1
    if name == "github":
        assert "%250A" in shown
    if name == "junit":
        assert "<" in fromstring(shown).find(".//failure").text


def test_an_awkward_file_name_can_be_read_back(project):
    project.write(under(AWKWARD, OVERLAP))
    path, shown = f"{AWKWARD}/kubeadm.yaml", f"{SHOWN}/kubeadm.yaml"
    properties = dict(p.split("=") for p in report(project, "github").split("::")[1].split(","))
    assert unquote(properties["file"]) == path.replace("\x1b", "\ufffd")
    uri = results(project)[0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert (unquote(uri), set(uri) & set(":<\n")) == (path, set())
    assert json.loads(report(project, "gitlab"))[0]["location"]["path"] == path
    assert fromstring(report(project, "junit")).find(".//testcase").get("file") == shown
    assert report(project, "concise").startswith(f"{shown}:")


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    "flags",
    ["etcd-password=hunter2", "--etcd-password=hunter2\uff0cx", "http://root:hunter2@etcd:2379"],
)
def test_secrets_are_masked(project, flags, name):
    finding, *_ = project.write(flanneld(flags)).findings()
    shown = report(project, name)
    assert finding["rule"] in shown
    assert "hunter2" not in shown


def test_fingerprints_outlive_moved_lines_and_tell_equal_findings_apart(project):
    def fingerprints(files):
        issues = json.loads(report(project.write(files), "gitlab"))
        sarif = [result["partialFingerprints"]["kubelintNet/v1"] for result in results(project)]
        assert sarif == [issue["fingerprint"] for issue in issues]
        return sarif

    twice = kubelet("oops --v=2 oops")
    files = under("a", twice) | under("b", twice)
    before = fingerprints(files)
    assert len(set(before)) == len(before) == 4
    assert fingerprints(edited(files, "KUBELET_ARGS", "# moved\n\nKUBELET_ARGS")) == before


@pytest.mark.parametrize("name", FORMATS)
def test_output_file_takes_the_place_of_stdout(project, name):
    expected = report(project.write(OVERLAP), name)
    result = project.run("check", "--format", name, "--output-file", "out/report")
    assert (result.exit_code, result.stdout) == (1, "")
    assert (project.root / "out/report").read_text(encoding="utf-8") == expected


def test_an_output_file_that_cannot_be_written_is_an_error(project):
    result = project.write(CLEAN).run("check", "--output-file", ".")
    assert (result.exit_code, result.stderr) == (2, "error: .: cannot write: Is a directory\n")


@pytest.mark.parametrize(
    ("saved", "unsaved", "expected"),
    [
        (OVERLAP, CLEAN, []),
        (CLEAN, OVERLAP, ["cidr-overlap"]),
        ({}, under("new", OVERLAP), ["cidr-overlap"]),
        (apiserver(), dns_service("10.96.0.10"), ["cluster-ip-out-of-range"]),
        (
            apiserver() | dns_service("10.254.0.10"),
            apiserver("10.96.0.0/16"),
            ["cluster-ip-out-of-range"],
        ),
    ],
    ids=["mended", "broken", "new-folder", "new-file-in-cluster", "marks-another-file"],
)
def test_stdin_is_judged_in_place_of_the_file(project, saved, unsaved, expected):
    def disk():
        return {path: path.is_file() and path.read_bytes() for path in project.root.rglob("*")}

    project.write(saved | {".kubelint-net.yaml": "{}\n"})
    before, ((path, text),) = disk(), unsaved.items()
    result = invoke("check", "--format", "json", "--stdin-filename", path, stdin=text)
    assert [finding["rule"] for finding in json.loads(result.stdout)["findings"]] == expected
    assert (result.exit_code, disk()) == (len(expected), before)


@pytest.mark.parametrize(
    ("arguments", "reason"), [(["kubeadm.yaml", "--fix"], "--diff can"), (["."], "names a folder")]
)
def test_stdin_refuses_fix_and_folders(project, arguments, reason):
    result = project.write(CLEAN).run("check", "--stdin-filename", *arguments)
    assert result.exit_code == 2
    assert reason in result.stderr


MANY = [f"192.168.{10 + number // 200}.{1 + number % 200}" for number in range(300)]
PICTURES = {
    "clean": (CLEAN | dns_service("10.96.0.10"), {"10.244.0.0/16", "DNS Service"}, False),
    "overlap": (OVERLAP, {"10.96.0.0/16", "10.96.0.0/12", "conflict: cidr-overlap"}, True),
    "dns-outside": (CLEAN | dns_service("10.9.0.10"), {"conflict: cluster-ip-out-of-range"}, True),
    "dual-stack": (
        kubeadm(pod="10.244.0.0/16,fd00:1::/56", service="10.96.0.0/12,fd00:2::/112"),
        {"10.244.0.0/16", "fd00:1::/56", "fd00:2::/112"},
        False,
    ),
    "no-cluster": ({}, {"No cluster was found."}, False),
    "many-nodes": (
        kubekey(MANY, endpoint={"address": "192.168.11.200"}, pod="10.64.0.0/12"),
        {"192.168.10.1 and 299 more", "192.168.11.200"},
        False,
    ),
}


@pytest.mark.parametrize(("files", "texts", "conflicts"), PICTURES.values(), ids=PICTURES)
def test_the_picture_shows_the_plan_within_its_frame(project, files, texts, conflicts):
    svg = fromstring(project.write(files).run("map", "--format", "svg").stdout)
    assert texts <= {text.text for text in svg.iter(f"{SVG}text")}
    assert bool(svg.findall(f"{SVG}rect[@class='conflict']")) == conflicts
    assert int(svg.get("height")) < 400
    for box in svg.iter(f"{SVG}rect"):
        for start, size in (("x", "width"), ("y", "height")):
            assert 4 <= float(box.get(size)) <= float(svg.get(size)) - float(box.get(start))


def test_the_picture_keeps_an_awkward_name_as_text(project):
    project.write(under(AWKWARD, CLEAN)).run("map", "--format", "svg", "--output-file", "plan.svg")
    svg = fromstring((project.root / "plan.svg").read_bytes())
    assert SHOWN in svg.find(f"{SVG}text[@class='name']").text
    assert {each.tag.removeprefix(SVG) for each in svg} == {
        "title",
        "style",
        "rect",
        "circle",
        "text",
    }


@pytest.mark.parametrize(
    ("files", "marked", "bystander"),
    [
        (CLEAN | dns_service("10.9.0.10"), {"DNS Service", "service range"}, "pod range"),
        (kubekey(MANY[:70]), {"pod range"}, "DNS cache"),
    ],
    ids=["stated-ranges", "default-ranges"],
)
def test_a_conflict_marks_its_own_rows(project, files, marked, bystander):
    svg = fromstring(project.write(files).run("map", "--format", "svg").stdout)
    texts = [text.text for text in svg.iter(f"{SVG}text")]
    titles = {texts[n - 2] for n, text in enumerate(texts) if text.startswith("conflict: ")}
    assert marked <= titles
    assert bystander in set(texts) - titles
