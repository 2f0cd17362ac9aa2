"""Which files are read for a path. The Service is wrong only when the kubeadm config is read."""

import subprocess

import pytest

SETTINGS = ".kubelint-net.yaml"
PLAIN = "fail-on: warning\n"
KUBEADM = """
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    networking: {serviceSubnet: 10.96.0.0/16}
"""
SERVICE = """
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {clusterIP: 10.50.0.80}
"""
CLUSTER = {"kubeadm.yaml": KUBEADM, "addons/web.yaml": SERVICE}
FAULTED = ["addons/web.yaml"]


def git(*arguments):
    subprocess.run(["git", *arguments], check=True, capture_output=True)


def under(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def faulted(project, *arguments):
    return [finding["path"] for finding in project.findings(*arguments)]


@pytest.fixture
def repository(project):
    git("init", "-q")
    return project.write(CLUSTER)


@pytest.fixture(params=["git", "settings"])
def rooted(project, request):
    if request.param == "git":
        git("init", "-q")
    else:
        project.write({SETTINGS: PLAIN})
    return project.write(CLUSTER)


@pytest.mark.parametrize(
    ("paths", "expected"),
    [
        ([], FAULTED),
        (["addons"], FAULTED),
        (["addons/web.yaml"], FAULTED),
        (["kubeadm.yaml"], FAULTED),
        ([".", "addons", "./addons/web.yaml"], FAULTED),
        (["addons/notes.txt"], []),
        (["add"], []),
    ],
)
def test_a_path_only_selects_findings_with_a_place_in_it(rooted, paths, expected):
    rooted.write({"addons/notes.txt": "text\n", "add/notes.txt": "text\n"})
    assert faulted(rooted, *paths) == expected
    assert rooted.run("check", *paths).exit_code == (1 if expected else 0)


def test_the_root_is_found_upwards_and_paths_count_from_the_working_directory(rooted, monkeypatch):
    monkeypatch.chdir("addons")
    [finding] = rooted.findings()
    assert finding["path"] == "web.yaml"
    assert [place["path"] for place in finding["related"]] == ["../kubeadm.yaml"]


def test_an_absolute_path_is_reported_as_a_relative_one(rooted):
    assert faulted(rooted, str(rooted.root / "addons")) == FAULTED


def test_the_root_option_widens_a_project(project):
    project.write(CLUSTER)
    assert faulted(project, "addons") == []
    assert faulted(project, "--root", ".", "addons") == FAULTED


def test_the_root_option_narrows_a_project(rooted):
    assert faulted(rooted, "--root", "addons", "addons") == []


@pytest.mark.parametrize(
    ("service", "path", "expected"),
    [
        ("addons/web.yaml", ".", FAULTED),
        ("web.yaml", "kubeadm.yaml", ["web.yaml"]),
        ("addons/web.yaml", "kubeadm.yaml", []),
        ("addons/web.yaml", "addons/web.yaml", []),
    ],
)
def test_with_no_root_a_folder_is_the_project_and_a_file_has_its_siblings(
    project, service, path, expected
):
    project.write({"kubeadm.yaml": KUBEADM, service: SERVICE})
    assert faulted(project, path) == expected


@pytest.mark.parametrize(
    ("tracked", "ignored", "arguments", "expected"),
    [
        pytest.param(False, False, [], FAULTED, id="untracked"),
        pytest.param(False, False, ["--tracked-only"], [], id="untracked-left-out"),
        pytest.param(True, False, ["--tracked-only"], FAULTED, id="tracked"),
        pytest.param(False, True, [], [], id="ignored"),
        pytest.param(True, True, [], FAULTED, id="ignored-but-tracked"),
        pytest.param(False, True, ["addons/web.yaml"], FAULTED, id="ignored-file-named"),
        pytest.param(False, True, ["addons"], FAULTED, id="ignored-folder-named"),
    ],
)
def test_git_lists_the_files(repository, tracked, ignored, arguments, expected):
    git("add", "kubeadm.yaml")
    if tracked:
        git("add", "addons")
    if ignored:
        repository.write({".gitignore": "addons/\n"})
    assert faulted(repository, *arguments) == expected


def test_git_lists_the_files_of_a_project_below_its_own_root(repository):
    repository.write(under("site", {**CLUSTER, SETTINGS: PLAIN}))
    assert faulted(repository, "site") == ["site/addons/web.yaml"]
    repository.write({".gitignore": "addons/\n"})
    assert faulted(repository, "site") == []


def test_a_name_that_git_would_quote_is_read(repository):
    (repository.root / "addons/web.yaml").rename("addons/网 web.yaml")
    git("add", ".")
    assert faulted(repository, "--tracked-only") == ["addons/网 web.yaml"]


def test_a_tracked_file_that_was_deleted_is_no_finding(repository):
    git("add", ".")
    (repository.root / "addons/web.yaml").unlink()
    assert faulted(repository) == []


def test_the_tree_is_walked_when_git_fails(project):
    project.write({**CLUSTER, ".git": "gitdir: gone\n"})
    assert faulted(project, "addons") == FAULTED


def test_the_tree_is_walked_when_git_is_not_installed(repository, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert faulted(repository, "addons") == FAULTED


@pytest.mark.parametrize("path", [".", "addons", "addons/web.yaml"])
def test_a_nested_project_does_not_join_the_one_around_it(rooted, path):
    rooted.write({f"addons/{SETTINGS}": PLAIN})
    assert faulted(rooted, path) == []


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("site", {"site/addons/web.yaml": "note"}),
        (".", {"addons/web.yaml": "error", "site/addons/web.yaml": "note"}),
    ],
)
def test_a_nested_project_is_judged_by_its_own_settings(rooted, path, expected):
    rooted.write(under("site", {**CLUSTER, SETTINGS: "rules: {cluster-ip-out-of-range: note}\n"}))
    assert {f["path"]: f["severity"] for f in rooted.findings(path)} == expected


def test_foreign_folders_and_link_loops_are_not_entered(project):
    broken = "apiVersion: kubeadm.k8s.io/v1beta4\nkind: ClusterConfiguration\nnetworking: ["
    folders = ("node_modules/x", "env/share", ".config")
    project.write({f"{folder}/kubeadm.yaml": broken for folder in folders} | {"env/pyvenv.cfg": ""})
    (project.root / ".config/loop").symlink_to(project.root)
    (project.root / "self").symlink_to("self")
    assert [finding["path"] for finding in project.findings()] == [".config/kubeadm.yaml"]
