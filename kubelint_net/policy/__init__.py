"""Policies and settings: which checks run, how grave their findings are, and which are shown."""
