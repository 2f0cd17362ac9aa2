from __future__ import annotations

from kubelint_net.model.location import Location


class UsageError(Exception):
    """The linter cannot run: a missing path, bad settings or a bad policy.

    `at` is the place of the mistake, if it has one. The error's text then starts with it.
    """

    def __init__(self, reason: str, at: Location | None = None) -> None:
        super().__init__(f"{at}:{at.column}: {reason}" if at else reason)
        self.reason = reason
        self.at = at


def describe_bug(error: Exception) -> str:
    """Its kind and our line. Its own text is left out, since that may quote a secret."""
    frame = error.__traceback__
    while frame and frame.tb_next:
        frame = frame.tb_next
    module = frame.tb_frame.f_globals.get("__name__") if frame else "?"
    return f"{type(error).__name__} in {module}, line {frame.tb_lineno if frame else '?'}"


def bug_message(effect: str, cause: str) -> str:
    return f"{effect}, for a bug in kubelint-net ({cause}). Please report it."
