import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from kubelint_net.policy.registry import policies
from tests.samples import rules

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schemas/policy.schema.json").read_text(encoding="utf-8"))
PATHS = sorted((ROOT / "policies").glob("*.yaml"))
MINIMAL = {"id": "my-rule", "severity": "note", "summary": "Something is worth knowing."}

each_policy = pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)


def load(source):
    return YAML(typ="safe").load(source)


def schema_errors(policy):
    return [error.message for error in Draft202012Validator(SCHEMA).iter_errors(policy)]


def test_schema_is_valid_and_needs_only_three_keys():
    Draft202012Validator.check_schema(SCHEMA)
    assert schema_errors(MINIMAL) == []


@pytest.mark.parametrize(
    "policy",
    [
        {"id": "my-rule", "severity": "note"},
        MINIMAL | {"id": "My_Rule"},
        MINIMAL | {"severity": "fatal"},
        MINIMAL | {"check": 5},
        MINIMAL | {"remedy": "An unknown key."},
        MINIMAL | {"examples": {"bad": {"a.yaml": ""}}},
        MINIMAL | {"examples": {"bad": {"../a.yaml": ""}, "good": {"a.yaml": ""}}},
    ],
)
def test_schema_refuses(policy):
    assert len(schema_errors(policy)) == 1


@each_policy
def test_fits_the_schema(path):
    assert schema_errors(load(path)) == []


@each_policy
def test_is_named_for_its_id_and_documented(path):
    policy = load(path)
    assert policy["id"] == path.stem
    assert {"why", "fix", "examples"} <= policy.keys()


@each_policy
def test_is_in_the_index(path):
    policy = load(path)
    assert policies()[path.stem][1:3] == (policy["severity"], policy.get("check", "")), "make docs"


@each_policy
def test_bad_example_draws_its_rule(path, lint):
    assert path.stem in rules(lint(load(path)["examples"]["bad"]))


@each_policy
def test_good_example_is_recognised_and_draws_nothing(path, lint, project):
    assert lint(load(path)["examples"]["good"]) == []
    assert project.json("check")["summary"]["files"] > 0
