import json
from dataclasses import dataclass
from pathlib import Path
from textwrap import dedent

import pytest

from tests.command import invoke


@dataclass
class Project:
    """A scratch folder that is the working directory, and the command run in it."""

    root: Path

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                content = dedent(content).removeprefix("\n").encode()
            path.write_bytes(content)
        return self

    def run(self, *arguments):
        result = invoke(*arguments)
        assert "Please report it" not in result.stderr, result.stderr
        return result

    def json(self, command, *arguments):
        return json.loads(self.run(command, "--format", "json", *arguments).stdout)

    def findings(self, *arguments):
        return self.json("check", *arguments)["findings"]


@pytest.fixture
def project(tmp_path, monkeypatch):
    root = tmp_path / "project"
    root.mkdir()
    monkeypatch.chdir(root)
    return Project(root)


@pytest.fixture
def lint(project):
    """Write files and give every finding as `severity rule path:line`, so an extra one fails."""

    def run(files, *arguments):
        findings = project.write(files).findings(*arguments)
        return [f"{f['severity']} {f['rule']} {f['path']}:{f['line']}" for f in findings]

    return run
