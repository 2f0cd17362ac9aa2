"""The commands: arguments in, text out."""

from __future__ import annotations

import gc
import sys


def main() -> None:
    # A run keeps nearly all that it makes, so frequent collections only cost time.
    gc.set_threshold(500_000)
    from kubelint_net.cli import app, terminal
    from kubelint_net.model.errors import describe_bug

    try:
        status = app.run(sys.argv[1:])
    except KeyboardInterrupt:
        status = terminal.INTERRUPTED
    except Exception as error:
        terminal.tell_bug("the run stopped", describe_bug(error))
        status = terminal.CANNOT_RUN
    gc.freeze()  # or Python would sweep it all once more, only to exit
    sys.exit(status)
