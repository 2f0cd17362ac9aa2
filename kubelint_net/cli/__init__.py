"""The commands: arguments in, text out."""

from __future__ import annotations

import gc


def main() -> None:
    # A run keeps nearly all that it makes, so frequent collections only cost time.
    gc.set_threshold(500_000)
    from kubelint_net.cli import terminal
    from kubelint_net.cli.app import app
    from kubelint_net.model.errors import describe_bug

    try:
        app(prog_name="kubelint-net")
    except Exception as error:
        terminal.tell_bug("the run stopped", describe_bug(error))
        raise SystemExit(terminal.CANNOT_RUN) from None
    finally:
        gc.freeze()  # or Python would sweep it all once more, only to exit
