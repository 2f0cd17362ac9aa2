"""The commands: arguments in, text out."""

from __future__ import annotations

import gc


def main() -> None:
    # A run keeps nearly all that it makes, so frequent collections only cost time.
    gc.set_threshold(500_000)
    from kubelint_net.cli.app import app

    app(prog_name="kubelint-net")
