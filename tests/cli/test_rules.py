import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import kubelint_net

POLICIES = sorted((Path(__file__).parents[2] / "policies").glob("*.yaml"))
PROGRAMS = {
    "script": [str(Path(sysconfig.get_path("scripts"), "kubelint-net"))],
    "module": [sys.executable, "-m", "kubelint_net"],
}


def load(file):
    return YAML(typ="safe").load(file)


def squeezed(text):
    """The text without its layout, so that wrapping and code marks make no difference."""
    return "".join(text.split()).replace("`", "")


def test_rules_lists_every_policy_with_its_severity(project):
    result = project.run("rules")
    assert (result.exit_code, result.stderr) == (0, "")
    rows = [set(line.split()) for line in result.stdout.splitlines()]
    assert POLICIES
    for policy in map(load, POLICIES):
        assert any({policy["id"], policy["severity"]} <= row for row in rows), policy["id"]


@pytest.mark.parametrize("file", POLICIES, ids=lambda file: file.stem)
def test_explain_gives_the_reason_the_fix_and_the_examples(project, file):
    policy = load(file)
    result = project.run("explain", policy["id"])
    assert (result.exit_code, result.stderr) == (0, "")
    for key in ("id", "summary", "why", "fix"):
        assert squeezed(policy[key]) in squeezed(result.stdout), key
    for name in (*policy["examples"]["bad"], *policy["examples"]["good"]):
        assert name in result.stdout


@pytest.mark.parametrize("arguments", [["explain", "no-such-rule"], ["no-such-command"]])
def test_an_unknown_name_exits_2(project, arguments):
    result = project.run(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert arguments[-1] in result.stderr


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize(
    ("arguments", "status", "stream", "text"),
    [
        (["--version"], 0, "stdout", kubelint_net.__version__),
        (["--help"], 0, "stdout", "explain"),
        (["check", "missing.yaml"], 2, "stderr", "missing.yaml"),
    ],
)
def test_the_script_and_the_module_are_one_program(
    tmp_path, program, arguments, status, stream, text
):
    command = [*PROGRAMS[program], *arguments]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == status
    assert text in getattr(run, stream)
    assert "Traceback" not in run.stderr
