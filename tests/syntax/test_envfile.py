"""What systemd 252 makes of an environment file, and what `check` says about it."""

import pytest

from kubelint_net.syntax.envfile import parse_env
from kubelint_net.syntax.text import Source
from tests.samples import apiserver, dns_service

KUBELET = "etc/kubernetes/kubelet"
NAMES = {"A": "KUBELET_ARGS", "B": "KUBELET_PORT", "C": "KUBELET_ADDRESS"}
QUOTE, STRAY, UNQUOTED = "unbalanced-quote", "stray-argument", "unquoted-value"

# Each row has a file, the variables that it sets, and the rule and line of its findings.
ROWS = {
    "stray last quote": ('A="--k=/s.key""\n', {"A": "--k=/s.key\n"}, [(QUOTE, 1)]),
    "stray quote swallows a variable": (
        'A="--k=/s.key""\nB="--x=1"\nC="--y=2"\n',
        {"A": '--k=/s.key\nB=--x=1"', "C": "--y=2"},
        [(QUOTE, 1)],
    ),
    "stray quote swallows the rest": (
        'A="--k=/s.key""\n# note\nB=--x=1\n',
        {"A": "--k=/s.key\n# note\nB=--x=1\n"},
        [(QUOTE, 1)],
    ),
    "open quote": (
        'A="--a=1\nB="--x=1"\nC="--y=2"\n',
        {"A": '--a=1\nB=--x=1"', "C": "--y=2"},
        [(QUOTE, 1)],
    ),
    "quote in a bare value": ('A=--a=1"\nB=--x=1\n', {"A": '--a=1"', "B": "--x=1"}, [(QUOTE, 1)]),
    "continuation": ('A="--a \\\n --b"\n', {"A": "--a  --b"}, []),
    "line end in quotes": ('A="--a\n --b"\n', {"A": "--a\n --b"}, []),
    "blank after backslash": ('A="--a \\ \n --b"\n', {"A": "--a \\ \n --b"}, [(STRAY, 1)]),
    "two backslashes": ('A="--a \\\\\n--b"\n', {"A": "--a \\\n--b"}, [(STRAY, 1)]),
    "backslash in single quotes": ("A='--a=1 \\\n --b'\n", {"A": "--a=1 \\\n --b"}, [(STRAY, 1)]),
    "comment in quotes": (
        'A="--a=1 \\\n#  --old \\\n --b"\n',
        {"A": "--a=1 #  --old  --b"},
        [(STRAY, 2)],
    ),
    "continued comment": ("# old \\\nA=--a=1\nC=--x=1\n", {"C": "--x=1"}, [(STRAY, 2)]),
    "continued comment, only variable": ("# old \\\nA=--a=1\n", {}, [(STRAY, 2)]),
    "comment after quotes": ('A="--a" # note\n', {"A": "--a# note"}, [(UNQUOTED, 1)]),
    "comment after bare value": ("A=--a # note\n", {"A": "--a # note"}, [(UNQUOTED, 1)]),
    # With no unit to say otherwise, a shell may be what reads this one.
    "export": ("export A=--a=1\n", {"export A": "--a=1"}, []),
    "blanks around equals": ('A = "--a=1"\n', {"A": "--a=1"}, []),
    "bare blanks": ("A=--a --b\n", {"A": "--a --b"}, []),
    "bare continuation": ("A=--a \\\n --b\n", {"A": "--a  --b"}, []),
    "two strings": ('A="--a" "--b"\n', {"A": "--a--b"}, [(UNQUOTED, 1)]),
    "nested quotes": ('A="--l="x=y" --bb"\n', {"A": '--l=x=y" --bb"'}, [(STRAY, 1)]),
    "curly quotes": ("A=“--a --b”\n", {"A": "“--a --b”"}, [("typographic-quote", 1)]),
    "CRLF": ('A="--a"\r\nB=--b\r\n', {"A": "--a", "B": "--b"}, []),
    "CRLF after backslash, quoted": (
        'A="--a \\\r\n --b"\r\n',
        {"A": "--a \\\r\n --b"},
        [("carriage-return", 1)],
    ),
    "CRLF after backslash, bare": ("A=--a \\\r\n --b\r\n", {"A": "--a "}, [("carriage-return", 1)]),
    "BOM before a variable": (
        "\ufeffA=--a\nB=--b\n",
        {"\ufeffA": "--a", "B": "--b"},
        [("syntax-error", 1)],
    ),
    "BOM before a comment": ("\ufeff# flags\nA=--a\n", {"A": "--a"}, []),
    "references": ('X=--x\nA="--a=$X --b=${X}"\n', {"X": "--x", "A": "--a=$X --b=${X}"}, []),
    "backslash before a dot": ('A="--a=x\\.y"\n', {"A": "--a=x\\.y"}, []),
    "section and semicolon": ("[Member]\n; text\nA=--a\n", {"A": "--a"}, []),
    "set twice": (
        "A=--node-ip=192.168.10.21\nA=--node-ip=192.168.10.22\n",
        {"A": "--node-ip=192.168.10.22"},
        [("duplicate-key", 2)],
    ),
}


def for_kubelet(text):
    for short, name in NAMES.items():
        text = text.replace(f"{short}=", f"{name}=").replace(f"{short} =", f"{name} =")
    return text.encode()


@pytest.mark.parametrize("row", ROWS)
def test_values(row):
    text, expected, _ = ROWS[row]
    assignments = parse_env(Source("env", text).text())
    assert {each.name.value: each.value.value for each in assignments} == expected


@pytest.mark.parametrize("row", ROWS)
def test_findings(project, row):
    text, _, expected = ROWS[row]
    findings = project.write({KUBELET: for_kubelet(text)}).findings()
    assert [(each["rule"], each["line"]) for each in findings] == expected


def test_value_that_is_not_utf8_fails_the_file(lint):
    (finding,) = lint({KUBELET: b'KUBELET_ARGS="--node-labels=site=k\xf6ln"\n'})
    assert finding.startswith("error ")
    assert finding.endswith(f"{KUBELET}:1")


def test_comment_that_is_not_utf8_is_harmless(lint):
    assert lint({KUBELET: b'# K\xf6ln\nKUBELET_ARGS="--v=2"\n'}) == []


def test_export_is_dropped_where_a_unit_loads_the_file(lint):
    files = apiserver() | dns_service("10.254.0.2")
    files[KUBELET] = 'export KUBELET_ARGS="--cluster-dns=10.254.0.2"\n'
    files["kubelet.service"] = (
        f"[Service]\nEnvironmentFile=/{KUBELET}\nExecStart=/usr/bin/kubelet $KUBELET_ARGS\n"
    )
    assert lint(files) == [f"error invalid-value {KUBELET}:1"]
