"""Seeded properties of the grouping, on generated repositories."""

import os
import random
import shutil

import pytest

from kubelint_net.workspace import disk
from tests.samples import dns_service, flannel_manifest, kubeadm, kubelet, service, under

seeds = pytest.mark.parametrize("seed", range(25))


def cluster(rng, root):
    def block():
        return f"10.{rng.randint(40, 43)}.0"

    def folder():
        return f"{root}/{rng.choice(['boot', 'addons', 'cni/a', 'cni/b', 'node1', 'examples'])}"

    files = under(f"{root}/boot", kubeadm(pod=f"{block()}.0/16", service=f"{block()}.0/16"))
    files |= under(root, service("10.99.0.20", name="always-wrong"))
    for _ in range(rng.randint(2, 7)):
        choices = [
            flannel_manifest(f"{block()}.0/16"),
            dns_service(f"{block()}.10"),
            service(f"{block()}.20"),
            kubelet(f"--cluster-dns={block()}.10"),
        ]
        files |= under(folder(), rng.choice(choices))
    return files


def repository(seed):
    rng = random.Random(seed)
    return (
        cluster(rng, "prod") | cluster(rng, "dev") | under("base", flannel_manifest("10.40.0.0/16"))
    )


@seeds
def test_order_of_files_changes_nothing(project, monkeypatch, seed):
    before = project.write(repository(seed)).findings()
    list_files, rng = disk.list_files, random.Random(seed)

    def shuffled(root, **options):
        files = list_files(root, **options)
        return rng.sample(files, len(files))

    monkeypatch.setattr(disk, "list_files", shuffled)
    assert before
    assert project.findings() == before


@seeds
def test_moving_the_project_changes_nothing(project, monkeypatch, seed):
    before = project.write(repository(seed)).findings()
    monkeypatch.chdir(shutil.copytree(project.root, project.root.parent / "staging/tests/copy"))
    assert before
    assert project.findings() == before


@seeds
def test_another_environment_changes_nothing(project, seed):
    rng = random.Random(seed)
    before = project.write(cluster(rng, "prod")).findings()
    after = project.write(cluster(rng, "staging")).findings()
    assert before
    assert [finding for finding in after if finding["path"].startswith("prod/")] == before


@seeds
def test_named_paths_and_working_folder_only_select(project, monkeypatch, seed):
    whole = project.write(repository(seed) | {".kubelint-net.yaml": ""}).findings()
    touching = [f for f in whole if any(p["path"].startswith("dev/") for p in (f, *f["related"]))]
    monkeypatch.chdir("dev")
    seen = [
        (os.path.normpath(f"dev/{f['path']}"), f["line"], f["message"]) for f in project.findings()
    ]
    assert touching
    assert sorted(seen) == sorted((f["path"], f["line"], f["message"]) for f in touching)
