"""GML: keys, each with a value or a list in brackets. networkx's reader is over ten times slower.

Stored certificates need the labels that it gives: numbers are numbers, and "()" and "[]" are no names.
"""

import re
from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from html.entities import name2codepoint

import numpy as np
from numpy.typing import NDArray

from vcsearch.formats.building import best_names, from_edges
from vcsearch.formats.document import Document, quote
from vcsearch.formats.table import EMPTY, tokenise
from vcsearch.model.setsystem import SetSystem

_TEXT_OR_COMMENT = re.compile(rb'"([^"]*)"|#.*')
_ENTITY = re.compile(r"&(?:#([0-9]{1,7})|#x([0-9A-Fa-f]{1,6})|([0-9A-Za-z]+));")

Places = NDArray[np.intp]


def parse(document: Document) -> SetSystem:
    tree = _Tree(document)
    graphs = tree.lists("graph", 0)
    if len(graphs) != 1:
        raise document.error(f"the GML has {len(graphs)} graphs; give one graph at a time")
    nodes, edges = (tree.lists(key, 1, graphs) for key in ("node", "edge"))
    ids = tree.values(nodes, "id", required=True)
    index = {one: number for number, one in enumerate(ids)}
    tree.refuse(nodes[[index[one] != number for number, one in enumerate(ids)]], "two nodes have this id")
    ends = []
    for key in ("source", "target"):
        named = tree.values(edges, key, required=True)
        ends.append(numbers := np.array([index.get(one, -1) for one in named], np.int32))
        for edge in np.flatnonzero(numbers < 0):
            tree.refuse(edges[edge:], f"an edge has the undefined {key} {quote(named[edge])}")
    # A repeated key must not drop the directions.
    directed = tree.values(graphs, "directed")[0] or len(tree.find("directed", 1, graphs)[0]) > 1
    names = best_names(tree.values(nodes, "label"), ids)
    return from_edges(names, np.column_stack(ends), document.options, directed=bool(directed))


class _Tree:
    """The file as one row of words. A key is known by its place there, and its value is the next word."""

    def __init__(self, document: Document) -> None:
        self._texts: dict[bytes, int] = {}
        words = _TEXT_OR_COMMENT.sub(self._set_aside, document.text)
        words = words.replace(b"[", b" [ ").replace(b"]", b" ] ")
        self._table = table = tokenise(replace(document, text=words, notes=[]), comment_marks="")
        self._opens, closes = (table.per_label(mark.__eq__, bool)[table.cells] for mark in "[]")
        self._depths = np.cumsum(self._opens.astype(np.int8) - closes, dtype=np.int32)
        self.refuse(np.flatnonzero(self._depths < 0), "a bracket closes nothing")
        self.refuse(np.flatnonzero(self._depths[-1:]) + len(closes) - 1, "a bracket never closes")
        self._keys = keys = np.flatnonzero(~closes)[::2]
        is_key = table.per_label(str.isidentifier, bool)[table.cells[keys]]
        self.refuse(keys[~is_key | np.append(closes, True)[keys + 1]], "expected a key and its value")

    def _set_aside(self, found: re.Match[bytes]) -> bytes:
        """A quoted text becomes a word such as #7, and a comment goes. So no other word has a #."""
        if (text := found[1]) is None:
            return b""
        return b" #%d " % self._texts.setdefault(text, len(self._texts)) + b"\n" * text.count(b"\n")

    def refuse(self, places: Places, fault: str) -> None:
        if len(places):
            raise self._table.error(f"the GML is malformed: {fault}", self._table.row_of(int(places[0])))

    def find(self, key: str, depth: int, owners: Places | None) -> tuple[Places, Places]:
        """Where the key stands directly in one of the lists `owners`, and in which of them."""
        keys, depths = self._keys, self._depths[self._keys]
        found = keys[self._table.per_label(key.__eq__, bool)[self._table.cells[keys]] & (depths == depth)]
        if owners is None:
            return found, found
        above = keys[depths == depth - 1]
        parents = above[above.searchsorted(found) - 1]
        kept = np.isin(parents, owners)
        return found[kept], owners.searchsorted(parents[kept])

    def lists(self, key: str, depth: int, owners: Places | None = None) -> Places:
        found, _ = self.find(key, depth, owners)
        self.refuse(found[~self._opens[found + 1]], f"'{key}' must be a list in brackets")
        return found

    def values(self, owners: Places, key: str, required: bool = False) -> list[Hashable]:
        """The value of the key in each of these lists, or None unless it has just one."""
        found, numbers = self.find(key, self._depths[owners].max(initial=0) + 1, owners)
        cells = np.full(len(owners), EMPTY, np.int32)
        cells[numbers] = np.where(self._opens[found + 1], EMPTY, self._table.cells[found + 1])
        cells[np.bincount(numbers, minlength=len(owners)) > 1] = EMPTY
        if required:
            self.refuse(owners[cells == EMPTY], f"expected one '{key}'")
        words, cells = self._table.used_labels(cells)
        texts = list(self._texts)
        values = [_text(texts[int(word[1:])]) if word[0] == "#" else _number(word) for word in words]
        return list(map([*values, None].__getitem__, cells.tolist()))


def _number(word: str) -> Hashable:
    with suppress(ValueError):
        if not word[0].isalpha():
            return float(word) if "." in word else int(word)
    return word


def _text(quoted: bytes) -> Hashable:
    def character(entity: re.Match[str]) -> str:
        decimal, hexadecimal, name = entity.groups()
        code = name2codepoint.get(name, -1) if name else int(decimal) if decimal else int(hexadecimal, 16)
        return chr(code) if 0 <= code < 0x110000 else entity[0]

    text = _ENTITY.sub(character, re.sub(r"\s*\n\s*", " ", quoted.decode()))
    return () if text in ("()", "[]") else text
