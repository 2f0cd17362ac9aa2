"""The commands: arguments in, text out."""

from __future__ import annotations

import gc


def main() -> None:
    # Start-up makes many objects and frees none, so early collections only cost time.
    gc.set_threshold(100_000)
    from kubelint_net.cli.app import app

    app(prog_name="kubelint-net")
