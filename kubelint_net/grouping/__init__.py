"""Parts in, clusters out. docs/grouping.md gives the steps in the order that `arrange` takes."""
