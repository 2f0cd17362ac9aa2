"""Configs with the verdict of kubeadm's own validator, which lets 23 of the mistakes through."""

import csv
from pathlib import Path

import pytest

ORACLE = Path(__file__).parent / "cases/kubeadm-oracle"
_, *ROWS = csv.reader((ORACLE / "verdicts.tsv").read_text("utf-8").splitlines(), delimiter="\t")


@pytest.mark.parametrize(("name", "truth"), [(row[0], row[3]) for row in ROWS])
def test_each_mistake_fails_and_each_correct_config_passes(project, name, truth):
    project.write({"kubeadm.yaml": (ORACLE / name).with_suffix(".yaml").read_bytes()})
    result = project.run("check")
    assert result.exit_code == {"mistake": 1, "correct": 0}[truth], result.stdout
