"""Burmeister's formal contexts: the names of the objects and attributes, then a row like X..X an object."""

import re

import numpy as np

from vcsearch.formats.building import best_names, from_matrix
from vcsearch.formats.document import Document, quote
from vcsearch.model.setsystem import SetSystem

_HEADER = re.compile(rb"\s*B *\n(?:.*\n)?? *([0-9]{1,18}) *\n *([0-9]{1,18}) *\n *\n")


def parse(document: Document) -> SetSystem:
    header = _HEADER.match(document.text)
    if not header:
        raise document.error(
            "expected the lines B, a name, the numbers of objects and attributes, and a blank"
        )
    height, width = map(int, header.groups())
    document.skip(header[0].count(b"\n"))
    lines = [line.strip() for line in document.text.decode().rstrip().split("\n")]
    if len(lines) != 2 * height + width:
        expected = f"{height:,} objects and {width:,} attributes need {2 * height + width:,} lines"
        raise document.error(f"{expected} below the header, not {len(lines):,}")
    objects, attributes, rows = lines[:height], lines[height : height + width], lines[height + width :]
    for line, row in enumerate(rows, height + width + 1):
        if len(row) != width or row.strip("Xx."):
            raise document.error(f"{quote(row)} is not {width:,} of the characters X and .", line)
    crosses = np.frombuffer("".join(rows).encode(), np.uint8).reshape(height, width) != ord(".")
    return from_matrix((objects, best_names(attributes, range(1, width + 1))), crosses, document.options)
