"""Small nondeterministic automata (Kjos-Hanssen et al., arXiv:2001.02309)."""

from collections.abc import Iterator
from itertools import product

import numpy as np
from numpy.typing import NDArray

from vcsearch.model.families import Domain, parameters
from vcsearch.model.setsystem import SetSystem

STATES = Domain(1, 3)
LENGTHS = Domain(1, 10)


@parameters(q=STATES, n=LENGTHS)
def automata(q: int, n: int) -> SetSystem:
    """The words in {0,1}^n that each q-state NFA with one initial and one accepting state accepts.

    >>> automata(3, 6)
    <SetSystem: 18,820 sets on 64 points>
    """
    q = STATES.require("q", q)
    n = LENGTHS.require("n", n)
    words = ["".join(letters) for letters in product("01", repeat=n)]
    reached = np.array(list(_states_reached(q, n)))
    # The initial state is 0, and by renaming states the accepting one is 0 or 1.
    accepted = np.vstack([np.packbits(reached.T & 1 << state, axis=1) for state in range(min(q, 2))])
    languages = sorted({row.tobytes() for row in accepted})
    table = np.frombuffer(b"".join(languages), np.uint8).reshape(len(languages), -1)
    sets, members = np.nonzero(np.unpackbits(table, axis=1, count=len(words)))
    swapped_letters = np.arange(len(words) - 1, -1, -1, dtype=np.int32)
    reversed_words = np.array([int(word[::-1], 2) for word in words], np.int32)
    return SetSystem.from_pairs(
        words,
        len(languages),
        sets,
        members,
        notes=(f"the words of length {n} that {q}-state automata accept",),
        origin={"class": "automata", "q": str(q), "n": str(n)},
        symmetries=[swapped_letters, reversed_words],
    )


def _states_reached(q: int, n: int) -> Iterator[NDArray[np.uint8]]:
    """For each word in order, the set of states that it leads to, as a bit mask, in all automata at once."""
    every = np.arange(2 ** (2 * q * q))
    successors = np.array([every >> q * i & 2**q - 1 for i in range(2 * q)], np.uint8).reshape(2, q, -1)

    def extend(states: NDArray[np.uint8], letters_left: int) -> Iterator[NDArray[np.uint8]]:
        if not letters_left:
            yield states
            return
        for moves in successors:
            after = np.bitwise_or.reduce([(states >> state & 1) * moves[state] for state in range(q)])
            yield from extend(after, letters_left - 1)

    return extend(np.ones(len(every), np.uint8), n)
