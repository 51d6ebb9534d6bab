"""The command line: options and rendering, with no mathematics."""
