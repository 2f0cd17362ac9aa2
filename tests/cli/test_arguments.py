"""How a command line may be spelled."""

import pytest

from kubelint_net.cli.app import COMMANDS
from tests.samples import kubeadm, under

BAD = kubeadm(pod="10.244.0.0")


@pytest.mark.parametrize(
    "arguments",
    [
        "a --ignore public-cidr b -- -c",
        "--ignore=public-cidr -- a b -c",
        "a b --ignore public-cidr,cidr-overlap --ignore mtu-too-large ./-c",
        "-v a -- -c b",
    ],
)
def test_options_may_stand_between_paths_until_two_dashes(project, lint, arguments):
    files = {".kubelint-net.yaml": "{}\n"}
    for folder in ("a", "b", "-c", "d"):
        files |= under(folder, BAD)
    found = lint(files, *arguments.split())
    assert sorted(each.split()[2].partition("/")[0] for each in found) == ["-c", "a", "b"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("check --fromat json", "did you mean `--format`?"),
        ("check . -x", "no such option: -x"),
        ("check --select=--", "no rule `--`"),
        ("-v check", "no such option: -v"),
        ("check --format yaml", "sarif"),
        ("check --fail-on", "--fail-on"),
        ("chek .", "did you mean `check`?"),
        ("policy", "did you mean `policy test`?"),
        ("rules extra", "kubelint-net rules [options]"),
        ("explain", "RULE"),
        ("--colour", "--colour"),
        ("", "Commands:"),
    ],
)
def test_a_mistake_exits_2_and_says_what_it_is(project, arguments, said):
    result = project.run(*arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert said in result.stderr


@pytest.mark.parametrize("command", ["", "policy", *COMMANDS])
def test_each_command_has_help(project, command):
    result = project.run(*command.split(), "-h")
    assert result.exit_code == 0
    assert COMMANDS.get(command, "policy test")[:20] in result.stdout


@pytest.mark.parametrize("name", ["-o.txt", "--"])
def test_a_value_may_start_with_a_dash(project, name):
    result = project.write(BAD).run("--", "check", "--output-file", name, "--")
    assert result.exit_code == 1
    assert "invalid-address" in (project.root / name).read_text()
