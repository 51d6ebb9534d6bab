"""The checker's refuter against the definition, with forged hints, and with each rule broken."""

import inspect
from itertools import product
from unittest import mock

import definition
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from plain_search import plain_counts
from test_search import SHAPES, from_matrix

import vcsearch as vc
from vcsearch.certificates.hints import as_cycles, from_cycles, plan
from vcsearch.certificates.refuter import orbits, rules, running
from vcsearch.certificates.refuter.orbits import Case, Hint
from vcsearch.model.watch import Stopped, Watch


def refute(system, size, kernels, hint=None, cases=orbits.cases, threads=1):
    todo = list(cases(system, hint or Hint(), Case((), np.arange(len(system.points))), size))
    return running.try_cases(system, size, todo, kernels, threads, Watch())


def is_right(system, dimension, kernels, **options):
    """It accepts the true bound, and answers one less with a shattered set."""
    found = refute(system, dimension, kernels, **options)
    return (
        refute(system, dimension + 1, kernels, **options) is None
        and len(found or ()) == dimension
        and definition.shatters(list(system), [system.points[i] for i in found])
    )


def planted(seed):
    """A cube with just one set for each corner, among noise and repeats. Half of them lack a corner."""
    rng = np.random.default_rng(seed)
    size, noise = 2 + seed // 2 % 3, rng.integers(0, 7)
    cube = np.arange(2**size)[:, None] >> np.arange(size) & 1
    cube = np.delete(cube, rng.integers(len(cube), size=seed % 2), axis=0)
    rows = np.hstack([cube, rng.random((len(cube), noise)) < rng.random()])
    others = np.hstack([np.zeros((90, size)), rng.random((90, noise)) < 0.1])[: rng.choice([0, 90])]
    return from_matrix(rng.permutation(np.vstack([rows, rows[:2], others]), axis=1))


def circulant(seed):
    """Two blocks of points that turn together, so the group has two orbits."""
    rng = np.random.default_rng(seed)
    n = 4 + seed % 2
    rows = [np.roll(row, turn, axis=1).ravel() for row in rng.random((6, 2, n)) < 0.5 for turn in range(n)]
    return from_matrix(np.array(rows)).with_symmetries([lambda x: x - x % n + (x + 1) % n])


def hint_for(system):
    return plan(system.symmetries, len(system.points), 6)


@settings(max_examples=200)
@given(definition.systems().filter(lambda system: system.set_count), st.booleans())
def test_it_agrees_with_the_definition(system, compiled):
    assert is_right(
        system, definition.dimension(system), running.compiled() if compiled else running.INTERPRETED
    )


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("seed", range(6))
def test_it_agrees_with_a_plain_search(shape, seed):
    system = from_matrix(shape(np.random.default_rng(seed)))
    assert is_right(system, len(plain_counts(system)), running.compiled(), threads=1 + seed % 3)


def on_lists():
    return mock.patch.object(running, "_prefers_bits", return_value=False)


def finds_the_partners(names):
    """Whether `_sets_with` keeps to its definition where a few sets are giants."""
    names["GIANT"] = 2
    for seed in range(100):
        rng = np.random.default_rng(seed)
        matrix = rng.random((7, 30)) < np.where(np.arange(7) < seed % 5, 0.8, 0.05)[:, None]
        matrix[:, -1], half = True, 1 << seed % 3
        system = from_matrix(matrix)
        cells = running._cells(system, (), np.arange(30))
        members = rules.Members(system.starts, system.members)
        found = names["_sets_with"](cells, members, 29, half, np.zeros(30, int))
        points = np.flatnonzero(matrix[:, :-1].sum(axis=0) >= half)
        rows = np.zeros((7, len(found.points)), bool)
        rows[found.holders, np.repeat(np.arange(len(found.points)), np.diff(found.starts))] = True
        if list(found.points) != list(points) or sorted(rows.tolist()) != sorted(matrix[:, points].tolist()):
            return False
    return True


@pytest.mark.parametrize("by_bits", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_the_threads_share_all_the_branches(seed, by_bits):
    system = planted(seed)
    with mock.patch.object(running, "_prefers_bits", return_value=by_bits):
        assert is_right(system, len(plain_counts(system)), running.compiled(), threads=3)


@given(st.lists(st.integers(2, 5), min_size=1, max_size=2), st.data())
def test_hints_keep_the_answer(orders, data):
    subset = data.draw(st.sets(st.sampled_from(list(product(*map(range, orders))))))
    system = vc.translates(subset, orders)
    assert is_right(system, definition.dimension(system), running.compiled(), hint=hint_for(system))


def test_the_squares_need_only_their_two_orbits_of_pairs():
    system = vc.squares(101)
    todo = orbits.cases(system, hint_for(system), Case((), np.arange(101)), 6)
    assert [(case.chosen, len(case.candidates)) for case in todo if len(case.candidates)] == [
        ((0, 1), 99),
        ((0, 2), 49),
    ]


SHIFT, SCALE = vc.squares(13).symmetries


@pytest.mark.parametrize(
    ("hint", "cause"),
    [
        (Hint((np.array([1, 0, *range(2, 13)]),), ((0, Hint()),)), "not an automorphism"),
        (Hint((np.zeros(13, int),)), "not a permutation"),
        (Hint((), ((0, Hint((SHIFT,), ((1, Hint()),))),)), "moves a chosen point"),
        (Hint((), ((1, Hint()), (0, Hint((SCALE,), ((4, Hint()),))))), "candidates"),
    ],
)
def test_forged_hints_are_refused(hint, cause):
    with pytest.raises(vc.CheckError, match=cause):
        running.find_shattered(vc.squares(13), 3, hint, 1, Watch())


@given(st.permutations(range(9)))
def test_cycles_keep_a_map(images):
    assert [from_cycles(cycles, 9).tolist() for cycles in as_cycles([np.array(images)])] in ([images], [])


def broken(module, old="", new=""):
    source, names = inspect.getsource(module), {}
    assert old in source
    exec(source.replace(old, new), names)
    return names


def survives(rules_names, orbits_names):
    kernels, cases = running.Kernels(rules_names["simplify"], rules_names["branch"]), orbits_names["cases"]
    with on_lists():
        return finds_the_partners(rules_names) and all(
            is_right(system, len(plain_counts(system)), kernels, hint=hint_for(system), cases=cases)
            for seed in range(120)
            for system in (planted(seed), circulant(seed))
        )


def test_the_unbroken_rules_survive():
    assert survives(broken(rules), broken(orbits))


@pytest.mark.parametrize(
    ("module", "old", "new"),
    [
        pytest.param(rules, "(count := kept) < left", "(count := kept) <= left", id="too few"),
        pytest.param(
            rules, "len(alone.points) < wanted:", "len(alone.points) <= wanted:", id="too few partners"
        ),
        pytest.param(
            rules, "kind, moved_to = cell_of.copy()", "kind, moved_to = 0 * cell_of", id="merge across cells"
        ),
        pytest.param(
            rules,
            "range(len(points)):\n        first_new",
            "range(1, len(points)):\n        first_new",
            id="merge",
        ),
        pytest.param(rules, "half <= inside[cell]", "half < inside[cell]", id="balance, with"),
        pytest.param(rules, "<= sizes[cell] - half", "< sizes[cell] - half", id="balance, without"),
        pytest.param(rules, "(half <= inside) &", "(half < inside) &", id="balance on bits, with"),
        pytest.param(rules, "(inside <= most)", "(inside < most)", id="balance on bits, without"),
        pytest.param(rules, "shared[y] == half", "shared[y] == half + 1", id="balance of partners"),
        pytest.param(rules, "is_few and not _branch", "is_few and _branch", id="forget"),
        pytest.param(rules, "unvisited[cell] > 0", "unvisited[cell] < 0", id="the unvisited sets"),
        pytest.param(rules, "free, count, left - 1", "free, count, left", id="branch"),
        pytest.param(rules, "if y >= x:", "if y >= x - 1:", id="branch on lists"),
        pytest.param(rules, "front < half", "front <= half", id="too many giants"),
        pytest.param(rules, "items[middle] < y", "items[middle] <= y", id="looking up"),
        pytest.param(orbits, "orbit = [x]", "orbit = [x, x - 1]", id="orbit"),
    ],
)
def test_a_broken_rule_is_noticed(module, old, new):
    assert not survives(*(broken(one, old, new) if one is module else broken(one) for one in (rules, orbits)))


def test_a_stopped_refuter_gives_no_answer():
    running.compiled()
    with pytest.raises(Stopped, match="time limit"):
        running.find_shattered(vc.squares(1009), 9, Hint(), 2, Watch(0.3))
