"""Typed integers, primes and atomic writes."""

import pytest
import sympy
from hypothesis import given
from hypothesis import strategies as st

import vcsearch as vc
from vcsearch.support import files, primes
from vcsearch.support.integers import parse_integer, to_text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e30", 10**30),
        ("10^100", 10**100),
        ("10**3", 1000),
        (" 2 ^ 5 ", 32),
        ("1E+3", 1000),
        ("2^2^3", 256),
        ("007", 7),
    ],
)
def test_integers_are_read_exactly(text, value):
    assert parse_integer(text) == value


@pytest.mark.parametrize(
    "text", ["", "1.5", "1.000", "1,000", "1e-3", "1.25e1", "10^", "0x10", "2^-1", "1__0"]
)
def test_other_text_is_refused(text):
    with pytest.raises(vc.InputError, match="not an integer"):
        parse_integer(text)


@pytest.mark.parametrize(
    "text", ["10^(10^9)", "1e999999999", "9^9^9", "1e10000", "9" * 10001], ids=lambda t: t[:12]
)
def test_absurd_integers_are_refused(text):
    with pytest.raises(vc.LimitError, match="10,000 digits"):
        parse_integer(text)


def test_integers_past_pythons_digit_limit():
    assert parse_integer(to_text(7**9000)) == 7**9000


@given(st.integers(0, 10**6))
def test_prime_count(n):
    assert primes.prime_count(n) == sympy.primepi(n)


@given(st.integers(1, 10**5), st.sampled_from([1, 2**70, 10**12 + 39]), st.none() | st.integers(1, 10**7))
def test_divisors(n, factor, bound):
    assert primes.divisors(n * factor, bound) == [
        d for d in sympy.divisors(n * factor) if not bound or d <= bound
    ]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "result").write_text("old")
    monkeypatch.setattr(files.os, "fsync", full_disk)
    with pytest.raises(vc.InputError, match="No space"):
        files.write_atomically(path, "new")
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "old")]
