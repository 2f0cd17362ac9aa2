"""One module per output format. Each turns a result into a string, and writes nothing."""
