"""graph6, the format of nauty: the number of vertices, then the upper triangle at six bits a character.

networkx's reader accepts characters below the format's range, and loops over every pair of vertices.
"""

import re

import numpy as np

from vcsearch.formats.building import from_edges
from vcsearch.formats.document import Document
from vcsearch.model.setsystem import SetSystem, require_size

_BIAS = 63


def parse(document: Document) -> SetSystem:
    graphs = re.finditer(rb"(?:>>graph6<<\s*)?(\S+)", document.text)
    graph, second = next(graphs, None), next(graphs, None)
    if graph is None:
        raise document.error("the file holds no graph")
    line = document.line_at(graph.start(1))
    if graph[1].startswith((b":", b";", b"&", b">>sparse6", b">>digraph6")):
        raise document.error("this is sparse6 or digraph6; convert it to graph6", line)
    digits = np.frombuffer(graph[1], np.uint8) - np.uint8(_BIAS)
    if digits.max() > 63:
        raise document.error(f"character {np.argmax(digits > 63) + 1} is not one of graph6, '?' to '~'", line)
    if second:
        cause = "a second graph starts here; give one graph at a time"
        raise document.error(cause, document.line_at(second.start()))

    # The number of vertices takes one digit, or three after "~", or six after "~~".
    first, stop = (2, 8) if graph[1].startswith(b"~~") else (1, 4) if graph[1].startswith(b"~") else (0, 1)
    if len(digits) < stop:
        raise document.error("the graph is cut off in its number of vertices", line)
    count = sum(digit << 6 * place for place, digit in enumerate(digits[first:stop][::-1].tolist()))
    require_size(count)
    pairs, body = count * (count - 1) // 2, digits[stop:]
    if len(body) != (pairs + 5) // 6:
        cause = f"{count:,} vertices need {(pairs + 5) // 6:,} characters of edges, not {len(body):,}"
        raise document.error(f"{cause}; the graph is cut off or damaged", line)
    require_size(memberships=2 * int(np.bitwise_count(body).sum()))

    occupied = np.flatnonzero(body)
    which, bit = np.nonzero(np.unpackbits(body[occupied, None], axis=1)[:, 2:])
    edges = 6 * occupied[which] + bit
    if len(edges) and edges[-1] >= pairs:
        raise document.error("the last character has bits set beyond the last pair of vertices", line)
    column_starts = np.cumsum(np.arange(count)) - np.arange(count)
    later = np.searchsorted(column_starts, edges, side="right") - 1
    ends = np.column_stack([edges - column_starts[later], later])
    return from_edges(range(count), ends, document.options.neighbourhoods)
