"""One module or package per tool: located values in, facts out, with that tool's defaults."""
