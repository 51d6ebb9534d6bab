"""The one place that guesses: from the evidence in a line-based file to its layout.

A file with one sensible reading gets that reading. A file with two is refused, with the options that choose
each. The parsers take the layout as given, and a system's origin records it, so a change to these rules does
not change what a stored certificate means. The exception is in `first_release`.

`rules` calls the modules below, and `evidence` holds the questions that they share.

| module                 | decides                                         |
|------------------------|-------------------------------------------------|
| `syntax`, `delimiters` | how the lines are cut into cells                |
| `shapes`               | whether the rows belong to another format       |
| `headers`              | which rows are data                             |
| `ends`, `matrices`     | which columns are data                          |
| `spellings`            | which labels are padding, or one and the same   |
"""

from vcsearch.formats.guessing.rules import settle, table_of_numbers
from vcsearch.formats.guessing.shapes import are_memberships

__all__ = ["are_memberships", "settle", "table_of_numbers"]
