"""A cluster in, violations out. A policy names its check as `module.function`."""
