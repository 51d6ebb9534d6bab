"""The sample size m as a formula in n. It is parsed and worked out here, and never run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable
from decimal import Context, Decimal, localcontext

from vcsearch.learning.sample import MAX_M
from vcsearch.support.errors import InputError, LimitError
from vcsearch.support.integers import abridge

MAX_LENGTH = 200
_WORKING_DIGITS = 60
_TRUSTED_DIGITS = 40  # so that a rounding error in log2(1024) is not rounded up to 11

_Function = Callable[[Decimal], Decimal]

_FUNCTIONS: dict[str, _Function] = {
    "ln": Decimal.ln,
    "log": Decimal.ln,
    "log2": lambda x: x.ln() / Decimal(2).ln(),
    "log10": Decimal.log10,
    "sqrt": Decimal.sqrt,
}
_OPERATORS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
_NAMES = "|".join(_FUNCTIONS)
# Python's parser sees only these words, so it has nothing to warn of.
_WORDS = re.compile(rf"(?:(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\b|\b(?:n|{_NAMES})\b|[-+*/^() ])*+", re.ASCII)
# The paper writes (log n)^2. But log n^2 could mean two things, so it is left to fail.
_BARE_CALL = re.compile(rf"\b({_NAMES}) +n\b(?! *\*\*)")


class SampleSize:
    """A formula in n, rounded up. As in the paper, log is the natural logarithm.

    >>> SampleSize("(log n)^3").at(10**6), SampleSize("log2(n) + n/4").at(1024)
    (2637, 266)
    """

    def __init__(self, formula: str | int) -> None:
        self.formula = str(formula).strip() if isinstance(formula, str) else abridge(formula)
        if len(self.formula) > MAX_LENGTH:
            raise LimitError(f"the formula for m is past the limit of {MAX_LENGTH} characters")
        source = _BARE_CALL.sub(r"\1(n)", self.formula.replace("^", "**"))
        try:
            if not _WORDS.fullmatch(source):
                raise SyntaxError
            self._function = _function(ast.parse(source, mode="eval").body, source)
        except (SyntaxError, ArithmeticError):
            raise InputError(
                f"cannot read m = {abridge(self.formula)!r}; write it like 100, ln(n)^3 or 2*sqrt(n), "
                f"with + - * / ^ and the functions {', '.join(_FUNCTIONS)}"
            ) from None

    def at(self, n: int) -> int:
        subject = f"m = {self.formula}"
        try:
            with localcontext(Context(prec=_WORKING_DIGITS)):
                value = Context(prec=_TRUSTED_DIGITS).plus(self._function(Decimal(n)))
        except ArithmeticError:
            raise InputError(f"{subject} is undefined, or far too large, at n = {n}") from None
        if value <= 0:
            raise InputError(f"{subject} is not positive at n = {n}")
        if value > MAX_M:
            raise LimitError(f"{subject} is past the limit of {MAX_M:,} at n = {n}")
        return math.ceil(value)


def _function(node: ast.expr, source: str) -> _Function:
    match node:
        case ast.Name("n"):
            return lambda n: n
        case ast.Constant():
            number = Decimal(source[node.col_offset : node.end_col_offset])
            return lambda n: number
        case ast.UnaryOp(ast.USub(), operand):
            inner = _function(operand, source)
            return lambda n: -inner(n)
        case ast.Call(ast.Name(name), [argument], []) if name in _FUNCTIONS:
            inner = _function(argument, source)
            return lambda n: _FUNCTIONS[name](inner(n))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            first, second = _function(left, source), _function(right, source)
            return lambda n: _OPERATORS[type(sign)](first(n), second(n))
    raise SyntaxError
