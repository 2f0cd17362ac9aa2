class UsageError(Exception):
    """The linter cannot run: a missing path, bad settings or a bad policy."""
