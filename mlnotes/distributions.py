"""The distributions behind the tests of chapter 6.

A ``*_tail`` is the probability of a value at least as large as its first argument. A
``*_critical`` is its inverse: the value that is exceeded with probability `alpha`. Each function
takes numbers and gives a number, or takes arrays and gives an array.

The definitions are those of Abramowitz and Stegun (1964), *Handbook of Mathematical Functions*,
chapter 26.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TYPE_CHECKING, Any

import numpy as np

from ._support import checks
from ._support.special import at_least, binomial_term, bisect, incomplete_beta, upper_gamma

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

__all__ = [
    "binomial_pmf",
    "binomial_tail",
    "chi2_critical",
    "chi2_tail",
    "f_critical",
    "f_tail",
    "normal_critical",
    "normal_tail",
    "range_critical",
    "range_tail",
    "t_critical",
    "t_density",
    "t_tail",
]

MAX_COUNT = 10**12  # of trials or degrees of freedom, far beyond any test set


def _elementwise(function: Callable[..., float]) -> Callable[..., Any]:
    """Let a function of numbers take arrays too, and refuse NaN."""

    @wraps(function)
    def apply(*args: ArrayLike, **named: ArrayLike) -> Any:
        values = [value for value in (*args, *named.values()) if isinstance(value, int | float)]
        if len(values) < len(args) + len(named):
            return _over_arrays(apply, *args, **named)
        if any(map(math.isnan, values)):
            raise ValueError(f"{function.__name__} was given NaN; pass numbers.")
        return float(function(*args, **named))

    return apply


def _over_arrays(function: Callable[..., float], *args: ArrayLike, **named: ArrayLike) -> Any:
    arrays = [np.asarray(value, float) for value in args]
    named = {name: np.asarray(value, float) for name, value in named.items()}
    with np.errstate(all="ignore"):  # Python's own floats overflow to infinity quietly
        result = np.vectorize(function, otypes=[float])(*arrays, **named)
    return result if result.ndim else float(result)


@_elementwise
def normal_tail(z: float) -> float:
    r"""The upper tail of the standard normal distribution.

    .. math:: P(Z \ge z) = \tfrac12 \operatorname{erfc}(z / \sqrt2)

    >>> round(normal_tail(1.96), 4)
    0.025
    """
    return math.erfc(z / math.sqrt(2)) / 2


@_elementwise
def t_tail(t: float, df: float) -> float:
    r"""The upper tail of Student's t distribution with `df` degrees of freedom, :math:`\nu`.

    .. math:: P(T \ge t) = \tfrac12 I_{\nu / (\nu + t^2)}(\nu / 2, 1 / 2), \quad t \ge 0

    >>> round(t_tail(2.262, 9), 4)
    0.025
    """
    df, far = _degrees(df, "df"), max(abs(t) / 1e100, 1)
    # Past 1e100, t² could overflow, and the tail falls as a plain power.
    half = _f_tail(min(t * t, 1e200), 1, df) * far**-df / 2
    return half if t > 0 else 1 - half


@_elementwise
def t_density(t: float, df: float) -> float:
    r"""The density of Student's t distribution with `df` degrees of freedom, :math:`\nu`.

    .. math:: f(t) = \frac{(1 + t^2 / \nu)^{-(\nu + 1) / 2}}{\sqrt\nu \, B(\nu / 2, 1 / 2)}

    >>> t_density([0, 2], 9).round(4)
    array([0.388 , 0.0617])
    """
    df = _degrees(df, "df")
    at_one = binomial_term(df / 2, 0.5, df / (df + 1), 1 / (df + 1)) * df / (df + 1) / 2
    return at_one * math.exp((math.log1p(1 / df) - math.log1p(t * t / df)) * (df + 1) / 2)


@_elementwise
def chi2_tail(x: float, df: float) -> float:
    r"""The upper tail of the chi-square distribution with `df` degrees of freedom, :math:`\nu`.

    .. math:: P(\chi^2 \ge x) = \Gamma(\nu / 2, x / 2) \,/\, \Gamma(\nu / 2)

    >>> round(chi2_tail(3.841, 1), 4)
    0.05
    """
    df = _degrees(df, "df")
    return upper_gamma(df / 2, max(x, 0) / 2) if x < math.inf else 0


@_elementwise
def f_tail(f: float, df1: float, df2: float) -> float:
    r"""The upper tail of the F distribution, with `df1` above the line and `df2` below.

    .. math:: P(F \ge f) = I_{\nu_2 / (\nu_2 + \nu_1 f)}(\nu_2 / 2, \nu_1 / 2)

    >>> round(f_tail(5.143, 2, 6), 4)
    0.05
    """
    return _f_tail(max(f, 0), _degrees(df1, "df1"), _degrees(df2, "df2"))


@_elementwise
def binomial_pmf(k: float, n: int, p: float) -> float:
    r"""The probability of exactly `k` events in `n` independent trials of probability `p`.

    .. math:: P(X = k) = \binom{n}{k} p^k (1 - p)^{n - k}

    >>> binomial_pmf([0, 1, 2], 2, 0.5).round(4)
    array([0.25, 0.5 , 0.25])
    """
    n, p = _trials(n, p)
    return binomial_term(k, n - k, p, 1 - p) if 0 <= k <= n and k % 1 == 0 else 0


@_elementwise
def binomial_tail(k: float, n: int, p: float) -> float:
    r"""The probability of `k` or more events in `n` independent trials of probability `p`.

    .. math:: P(X \ge k) = \sum_{i = k}^{n} \binom{n}{i} p^i (1 - p)^{n - i} = I_p(k, n - k + 1)

    >>> round(binomial_tail(6, 10, 0.3), 4)
    0.0473
    """
    n, p = _trials(n, p)
    return at_least(math.ceil(min(max(k, 0), n + 1)), n, p)


@_elementwise
def range_tail(w: float, k: int) -> float:
    r"""The probability that `k` independent standard normal values span at least `w`.

    This is the studentized range with infinitely many degrees of freedom. If the largest value
    is :math:`z`, the span is under :math:`w` when all the others lie above :math:`z - w`:

    .. math:: P(R \ge w) = k \int \varphi(z)
        \left[\Phi(z)^{k-1} - \big(\Phi(z) - \Phi(z - w)\big)^{k-1}\right] dz

    >>> round(range_tail(3.314, 3), 4)
    0.05
    """
    k = checks.integer(k, "k", low=2, high=10**6)
    if not 0 < w < 60:  # beyond 60 the tail is too small for a float
        return w <= 0
    step = 0.05  # a plain sum is exact to rounding for so smooth an integrand
    z = np.arange(-9 / step, (w / 2 + 10) / step) * step
    below, far_below = (
        np.array([*map(math.erfc, (x / -math.sqrt(2)).tolist())]) / 2 for x in (z, z - w)
    )
    with np.errstate(divide="ignore"):
        some_far = -np.expm1((k - 1) * np.log1p(-np.minimum(far_below / below, 1)))
    largest = k * np.exp(-z * z / 2) / math.sqrt(2 * math.pi) * below ** (k - 1)
    return min(largest @ some_far * step, 1)


@_elementwise
def normal_critical(alpha: float) -> float:
    r"""The :math:`z` with :math:`P(Z \ge z) = \alpha`. Halve `alpha` for a two-sided test.

    >>> round(normal_critical(0.025), 3)
    1.96
    """
    return _invert_symmetric(normal_tail, alpha)


@_elementwise
def t_critical(alpha: float, df: float) -> float:
    r"""The :math:`t` with :math:`P(T \ge t) = \alpha`. Halve `alpha` for a two-sided test.

    >>> round(t_critical(0.025, 9), 3)
    2.262
    """
    return _invert_symmetric(t_tail, alpha, _degrees(df, "df"))


@_elementwise
def chi2_critical(alpha: float, df: float) -> float:
    r"""The :math:`x` with :math:`P(\chi^2 \ge x) = \alpha`.

    >>> round(chi2_critical(0.05, 1), 3)
    3.841
    """
    return _invert(chi2_tail, alpha, df)


@_elementwise
def f_critical(alpha: float, df1: float, df2: float) -> float:
    r"""The :math:`f` with :math:`P(F \ge f) = \alpha`.

    >>> round(f_critical(0.05, 2, 6), 3)
    5.143
    """
    return _invert(f_tail, alpha, df1, df2)


@_elementwise
def range_critical(alpha: float, k: int) -> float:
    r"""The :math:`w` with :math:`P(R \ge w) = \alpha`. Nemenyi's :math:`q` is :math:`w / \sqrt2`.

    >>> round(range_critical(0.05, 3) / 2**0.5, 3)
    2.344
    """
    return _invert(range_tail, alpha, k)


def _degrees(df: float, name: str) -> float:
    return checks.number(df, name, low=0, high=MAX_COUNT, exclusive=True)


def _trials(n: int, p: float) -> tuple[int, float]:
    return checks.integer(n, "n", low=0, high=MAX_COUNT), checks.number(p, "p", low=0, high=1)


def _f_tail(f: float, df1: float, df2: float) -> float:
    total = df2 + df1 * f
    if total == math.inf:
        return 0
    return incomplete_beta(df2 / 2, df1 / 2, df2 / total, df1 * f / total)


def _invert_symmetric(tail: Callable[..., float], alpha: float, *shape: float) -> float:
    if 0.5 < alpha < 1:
        return -_invert(tail, 1 - alpha, *shape)
    return 0 if alpha == 0.5 else _invert(tail, alpha, *shape)


@lru_cache(maxsize=1024)
def _invert(tail: Callable[..., float], alpha: float, *shape: float) -> float:
    """The positive x at which a falling tail equals `alpha`, by bisection."""
    alpha = checks.number(alpha, "alpha", low=0, high=1, exclusive=True)
    low, high = 0.0, 1.0
    while tail(high, *shape) > alpha:
        low, high = high, 2 * high
    return bisect(lambda x: tail(x, *shape) > alpha, low, high)
