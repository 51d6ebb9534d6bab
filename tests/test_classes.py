"""The paper's classes against their definitions, and their reductions against a search with none."""

from fractions import Fraction
from itertools import product

import definition
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

import vcsearch as vc
from vcsearch.paper import laws

CLASSES = st.one_of(
    st.sampled_from([vc.H(), vc.HPrime()]),
    *(st.builds(kind, st.integers(2, 14)) for kind in (vc.HPrimeUpTo, vc.Hk, vc.HkPrime)),
)


def zero_sets(cls, largest):
    """Written out from the paper, with no use of the class's own methods."""
    divisors = range(2, largest + 20)
    if type(cls) not in (vc.H, vc.Hk):
        divisors = [d for d in divisors if sympy.isprime(d) and d <= getattr(cls, "n", d)]
    return [range(2 * d, getattr(cls, "k", largest) * d + 1, d) for d in divisors]


@settings(max_examples=300)
@given(
    CLASSES,
    st.sets(st.builds(int.__mul__, st.integers(1, 10), st.sampled_from([2, 3, 6, 7, 30])), max_size=3),
)
def test_is_shattered_follows_the_definition(cls, points):
    sets = zero_sets(cls, max(points, default=2))
    assert set(map(frozenset, cls.restrict(points))) == definition.traces(sets, points)
    assert vc.is_shattered(cls, points) == definition.shatters(sets, points)


@pytest.mark.parametrize("k", [*range(2, 20), 36, 61])
def test_the_reduction_of_hk_has_the_trace_of_every_fraction(k):
    domain = range(2, k + 1)
    fractions = {Fraction(u, v) for u, v in product(range(1, k + 2), repeat=2)}
    traces = {frozenset(x for x in domain if x / q in domain) for q in fractions}
    assert set(map(frozenset, vc.Hk(k).reduction().system)) == traces


@pytest.mark.parametrize(
    ("cls", "largest"),
    [
        *((vc.Hk(k), 500) for k in range(2, 14)),
        (vc.Hk(29), 5000),
        (vc.Hk(30), 5000),
        *((vc.HkPrime(k), 3000) for k in (2, 3, 4, 5, 6, 50, 384, 385)),
        *((vc.HPrimeUpTo(n), 1200) for n in (2, 3, 6, 7, 18, 19, 30)),
    ],
)
def test_each_reduction_agrees_with_a_direct_search(cls, largest):
    direct = vc.vc_dimension(cls.restrict(range(2, largest + 1)))
    assert vc.vc_dimension(cls, method="search").dimension == direct.dimension


def test_a_reduction_keeps_only_the_dimension():
    assert vc.is_shattered(vc.Hk(3).reduction().system, [2, 3])
    assert not vc.is_shattered(vc.Hk(3), [2, 3])


@pytest.mark.parametrize(
    "cls", [vc.Hk(2310), vc.Hk(10**6), vc.HkPrime(10**30), vc.HPrimeUpTo(10**4)], ids=str
)
def test_is_shattered_takes_the_large_witnesses_of_the_laws(cls):
    witness = laws.by_theorem(cls).witness
    assert vc.is_shattered(cls, witness)
    assert not vc.is_shattered(cls, [*witness[1:], 2])


def test_points_past_the_stated_size_are_refused():
    hard = sympy.nextprime(10**40) * sympy.nextprime(10**41)
    with pytest.raises(vc.LimitError, match="factor"):
        vc.is_shattered(vc.HPrime(), [hard])
    assert vc.is_shattered(vc.Hk(3), [12 * hard, 18 * hard])


@pytest.mark.parametrize("bad", [1, 0, -4, 2.0, "6", True, None])
def test_parameters_and_points_are_integers_from_two(bad):
    for attempt in (vc.Hk, vc.HkPrime, vc.HPrimeUpTo, lambda x: vc.is_shattered(vc.H(), [x])):
        with pytest.raises(vc.InputError):
            attempt(bad)
