"""Located values in, facts out, with each tool's defaults. registry.py lists the readers."""
