"""A machine's own network config. It counts only for a machine that is a known node."""
