"""The command, run in this process."""

import io
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from kubelint_net.cli import app


class Result(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str

    @property
    def output(self):
        return self.stdout + self.stderr


def invoke(*arguments, stdin=""):
    given = io.TextIOWrapper(io.BytesIO(stdin.encode()))
    stdout = io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)
    with (
        patch("sys.stdin", given),
        redirect_stdout(stdout),
        redirect_stderr(io.StringIO()) as stderr,
    ):
        status = app.run(list(arguments))
    return Result(status, stdout.buffer.getvalue().decode(), stderr.getvalue())
