"""Searches on a table of functions. Each finds a shattered set of one size, or shows that there is none."""
