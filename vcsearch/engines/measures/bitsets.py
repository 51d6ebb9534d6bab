"""Subclasses as bitsets, and the way to call a kernel.

An *example* is a point with a label: 2x stands for "lists x", and 2x + 1 for "does not list x".
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from vcsearch.model.watch import Watch
from vcsearch.support.compiling import helper, kernel
from vcsearch.support.machine import Pointer, Words, lowest_bit, popcount, row

Answer = TypeVar("Answer")


def run(kernel: Callable[..., Answer], watch: Watch, *arguments: Any) -> Answer:
    """Call a kernel whose last argument is a flag to stop it. What a stopped kernel returns is never seen."""
    answer = kernel(*arguments, np.frombuffer(watch.flag, np.int64))
    watch.check()
    return answer


@kernel
def everything(count: int) -> Words:
    """The bitset of 0, ..., count - 1."""
    words = np.empty((count + 63) // 64, np.int64)
    for w in range(len(words)):
        words[w] = -1 if count >= 64 * (w + 1) else (1 << count % 64) - 1
    return words


@kernel
def elements(words: Words) -> Words:
    """From the greatest down."""
    left = size_of(row(words, 0), len(words))
    listed = np.empty(left, np.int64)
    for w in range(len(words)):
        bits = words[w]
        while bits:
            left -= 1
            listed[left], bits = 64 * w + lowest_bit(bits), bits & bits - 1
    return listed


@helper
def count_fitting(sets: Pointer, columns: Words, example: int) -> int:
    """How many of the sets agree with the example."""
    column, flip, count = row(columns, example >> 1), -(example & 1), 0
    for w in range(columns.shape[1]):
        count += popcount(sets[w] & (column[w] ^ flip))
    return count


@helper
def any_fitting(sets: Pointer, columns: Words, example: int) -> bool:
    column, flip, w = row(columns, example >> 1), -(example & 1), 0
    while w < columns.shape[1] and not sets[w] & (column[w] ^ flip):
        w += 1
    return w < columns.shape[1]


@helper
def keep_fitting(kept: Pointer, sets: Pointer, columns: Words, example: int) -> None:
    column, flip = row(columns, example >> 1), -(example & 1)
    for w in range(columns.shape[1]):
        kept[w] = sets[w] & (column[w] ^ flip)


@helper
def first(bits: Pointer, words: int) -> int:
    """The least element, or -1."""
    for w in range(words):
        if bits[w]:
            return 64 * w + lowest_bit(bits[w])
    return -1


@helper
def size_of(bits: Pointer, words: int) -> int:
    count = 0
    for w in range(words):
        count += popcount(bits[w])
    return count


@helper
def copy(target: Pointer, source: Pointer, words: int) -> None:
    for w in range(words):
        target[w] = source[w]


@helper
def discard(bits: Pointer, element: int) -> None:
    bits[element >> 6] &= ~(1 << (element & 63))
