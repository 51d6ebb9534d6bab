"""The one place that guesses: from the evidence in a line-based file to its layout.

A file with one sensible reading gets that reading. A file with two is refused, with the options that choose
each. The parsers take the layout as given, and a system's origin records it, so a change to these rules does
not change what a stored certificate means. The exception is in `first_release`.
"""

from vcsearch.formats.guessing.rules import settle, table_of_numbers

__all__ = ["settle", "table_of_numbers"]
