"""The hooks as shipped: the real pre-commit installs them from a git copy of the working tree."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.xdist_group("hooks")

ROOT = Path(__file__).parents[1]
FOLDERS = ["kubelint_net", "policies", "schemas"]
FILES = [".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"]
WHOLE, CHANGED = "kubelint-net", "kubelint-net-changed"

KUBEADM = """
    apiVersion: kubeadm.k8s.io/v1beta4
    kind: ClusterConfiguration
    networking:
      serviceSubnet: 10.96.0.0/16
"""
SERVICE = """
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      clusterIP: 10.96.0.80
"""
STRAY_SERVICE = SERVICE.replace("web", "stray").replace("10.96.", "10.50.")
KUBEKEY = """
    apiVersion: kubekey.kubesphere.io/v1alpha2
    kind: Cluster
    metadata: {name: shop}
    spec:
      hosts:
        - {name: cp1, address: 192.168.5.11, internalAddress: 192.168.5.11}
      roleGroups: {etcd: [cp1], control-plane: [cp1], worker: [cp1]}
      controlPlaneEndpoint: {domain: lb.kubesphere.local, address: 192.168.5.11}
"""
USER_DATA = "#cloud-config\nmanage_etc_hosts: false\n"


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def commit(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "-m", "Add files")


@pytest.fixture(scope="module")
def config(tmp_path_factory):
    """A pre-commit config for both hooks, whose environment is built once for all tests."""
    scratch = tmp_path_factory.mktemp("hooks")
    source = scratch / "source"
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in FILES:
        shutil.copy(ROOT / name, source)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRE_COMMIT_HOME", str(scratch / "home"))
        patch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        commit(source)
        revision = git(source, "rev-parse", "HEAD").strip()
        hooks = [{"id": WHOLE}, {"id": CHANGED}]
        yield json.dumps({"repos": [{"repo": str(source), "rev": revision, "hooks": hooks}]})


@pytest.fixture
def repository(project, config):
    def create(files):
        project.write({".pre-commit-config.yaml": config, **files})
        commit(project.root)
        return project

    return create


def stage(project, files):
    git(project.write(files).root, "add", "--", *files)


def assert_hook(project, hook, *, reports):
    """Run a hook on what is staged. It fails with the rule `reports`, or passes for None."""
    command = [sys.executable, "-m", "pre_commit", "run", "--color", "never", hook]
    run = subprocess.run(command, cwd=project.root, capture_output=True, text=True, timeout=600)
    assert run.returncode == (1 if reports else 0), run.stdout + run.stderr
    assert (reports or "Passed") in run.stdout
    return run.stdout


@pytest.mark.parametrize("hook", [WHOLE, CHANGED])
def test_a_one_line_edit_is_stopped_by_an_unchanged_file(repository, hook):
    project = repository({"kubeadm.yaml": KUBEADM, "web.yaml": SERVICE})
    stage(project, {"web.yaml": SERVICE.replace("10.96.", "10.50.")})
    output = assert_hook(project, hook, reports="cluster-ip-out-of-range")
    assert "web.yaml" in output
    assert "kubeadm.yaml" in output


def test_deleting_the_file_that_kept_things_right_stops_only_the_whole_hook(repository):
    project = repository({"cluster.yaml": KUBEKEY, "user-data": USER_DATA})
    assert_hook(project, WHOLE, reports=None)
    git(project.root, "rm", "-q", "user-data")
    stage(project, {"notes.txt": "The nodes no longer need user data.\n"})
    assert_hook(project, WHOLE, reports="endpoint-local-domain")
    assert_hook(project, CHANGED, reports=None)


@pytest.mark.parametrize("hook", [WHOLE, CHANGED])
def test_untracked_files_are_left_out(repository, hook):
    project = repository({"web.yaml": STRAY_SERVICE})
    project.write({"kubeadm.yaml": KUBEADM})
    stage(project, {"web.yaml": STRAY_SERVICE.replace(".80", ".81")})
    assert_hook(project, hook, reports=None)
    stage(project, {"kubeadm.yaml": KUBEADM})
    assert_hook(project, hook, reports="cluster-ip-out-of-range")


def test_the_changed_hook_misses_a_finding_in_other_files(repository):
    project = repository({"kubeadm.yaml": KUBEADM, "stray.yaml": STRAY_SERVICE})
    stage(project, {"web.yaml": SERVICE})
    assert_hook(project, CHANGED, reports=None)
    assert_hook(project, WHOLE, reports="cluster-ip-out-of-range")


def test_the_changed_hook_takes_a_file_name_that_begins_with_a_dash(repository):
    project = repository({"kubeadm.yaml": KUBEADM})
    stage(project, {"--stray.yaml": STRAY_SERVICE})
    assert "--stray.yaml" in assert_hook(project, CHANGED, reports="cluster-ip-out-of-range")


def test_a_cel_policy_needs_the_extra_and_works_with_it(repository, config):
    policy = (
        "id: no-kubeadm\nseverity: error\nsummary: Not here.\nrequire: size(cluster.tools) < 1\n"
    )
    settings = "policies: [team/]\n"
    project = repository(
        {"kubeadm.yaml": KUBEADM, ".kubelint-net.yaml": settings, "team/rule.yaml": policy}
    )
    assert_hook(project, WHOLE, reports='additional_dependencies: [".[cel]"]')
    with_extra = json.loads(config)
    with_extra["repos"][0]["hooks"][0]["additional_dependencies"] = [".[cel]"]
    stage(project, {".pre-commit-config.yaml": json.dumps(with_extra)})
    assert_hook(project, WHOLE, reports="error[no-kubeadm]")
