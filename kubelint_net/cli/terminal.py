"""Reports go to stdout, and all else to stderr."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from kubelint_net.model.errors import UsageError, bug_message
from kubelint_net.report.style import Style, printable

FINDINGS, CANNOT_RUN, INTERRUPTED = 1, 2, 130
_PATIENCE = 2  # seconds


def stdout_style(output_file: str | None = None) -> Style:
    if output_file or not sys.stdout.isatty():
        return Style()
    colour = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return Style(colour, min(os.get_terminal_size(sys.stdout.fileno()).columns or 100, 120))


def show(report: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.stdout.write(report)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough, and the exit status still counts
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def deliver(report: str, path: str | None) -> None:
    if path is None:
        return show(report)
    from kubelint_net.workspace.writing import replace_file

    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise UsageError(f"{path}: cannot write: it is read-only")
    try:
        os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
        replace_file(path, report.encode(errors="replace"))
    except OSError as error:
        raise UsageError(f"{path}: cannot write: {error.strerror}") from None


def tell(message: str) -> None:
    print(printable(message), file=sys.stderr)


def tell_bug(effect: str, cause: str) -> None:
    tell(f"error: {bug_message(effect, cause)}")


def tell_nothing_recognised() -> None:
    from kubelint_net.readers.index import READERS

    tools = ", ".join(sorted({reader.shown_as for reader in READERS} - {""}, key=str.lower))
    tell(f"No cluster file was recognised. Looked for: {tools}.")


@contextmanager
def progress(doing: str) -> Iterator[None]:
    """On a terminal, a run that takes long counts its seconds, and leaves no trace of it."""
    if not sys.stderr.isatty():
        yield
        return
    import threading

    done = threading.Event()

    def count() -> None:
        seconds = _PATIENCE
        if done.wait(seconds):
            return
        while not done.is_set():
            print(f"\r{doing}: {seconds} s", end="", file=sys.stderr, flush=True)
            seconds += not done.wait(1)
        print(f"\r{' ' * (len(doing) + 12)}\r", end="", file=sys.stderr, flush=True)

    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
