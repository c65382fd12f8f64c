"""Special functions: the sigmoid, and those from which `distributions` takes its tails."""

import math
from collections.abc import Callable, Iterator
from itertools import count

import numpy as np


def sigmoid(z: np.ndarray | float) -> np.ndarray:
    """1 / (1 + exp(-z)), which is 0 where the power overflows."""
    with np.errstate(over="ignore"):
        return 1 / (1 + np.exp(np.negative(z)))


def bisect(too_low: Callable[[float], bool], low: float, high: float) -> float:
    """The least x from `low` to `high` that is not `too_low`, to the last digit."""
    while low < (middle := (low + high) / 2) < high:
        low, high = (middle, high) if too_low(middle) else (low, middle)
    return high


def log_poisson(k: float, mean: float) -> float:
    """ln(mean^k e^-mean / k!) for any real k >= 0, to full precision however large k is."""
    if mean == 0:
        return 0.0 if k == 0 else -math.inf
    if k < 30:
        return k * math.log(mean) - mean - math.lgamma(k + 1)
    # Those three terms are huge and nearly cancel; Stirling's series cancels them on paper.
    excess = (mean - k) / k
    log_ratio = math.log1p(excess) if excess > -0.5 else math.log(mean) - math.log(k)
    stirling = (1 / 12 - (1 / 360 - (1 / 1260 - 1 / (1680 * k * k)) / (k * k)) / (k * k)) / k
    return k * (log_ratio - excess) - math.log(2 * math.pi * k) / 2 - stirling


def binomial_term(a: float, b: float, p: float, q: float) -> float:
    """(a + b)! / (a! b!) p^a q^b, where q = 1 - p, as a ratio of three Poisson terms."""
    n = a + b
    return math.exp(log_poisson(a, n * p) + log_poisson(b, n * q) - log_poisson(n, n))


def at_least(k: int, n: int, p: float) -> float:
    """The chance of k or more events in n trials."""
    return incomplete_beta(k, n - k + 1, p, 1 - p) if 0 < k <= n else float(k <= 0)


def incomplete_beta(a: float, b: float, x: float, y: float) -> float:
    """The regularized I_x(a, b). The caller gives y = 1 - x, whose digits a subtraction loses."""
    if x * (b + 1) > y * (a + 1):  # the fraction converges quickly on the near side of the mean
        return 1 - incomplete_beta(b, a, y, x)
    a, b, lead = float(a), float(b), a * y - b * x + 1

    def terms() -> Iterator[tuple[float, float]]:
        for m in count(1.0):
            step = x / (a + m + m - 1.0)
            shared = m * (b - m) * step
            yield (
                shared * (a + m - 1.0) * (a + b + m - 1.0) * step,
                shared + m + (a + m) * (lead + m + m * y) / (a + m + m + 1.0),
            )

    front = binomial_term(a, b, x, y) * a * b / (a + b)
    return front / _continued_fraction(a * lead / (a + 1), terms())


def upper_gamma(a: float, x: float) -> float:
    """The regularized Q(a, x): a series below the mean, a continued fraction above it."""
    term = math.exp(log_poisson(a, x))
    if x > a + 1:
        terms = ((m * (a - m), x - a + 2 * m + 1) for m in count(1))
        return a * term / _continued_fraction(x - a + 1, terms)
    lower = 0.0
    while lower + term != lower:
        lower += term
        a += 1
        term *= x / a
    return 1 - lower


def _continued_fraction(first: float, terms: Iterator[tuple[float, float]]) -> float:
    """first + a1 / (b1 + a2 / (b2 + ...)) from the pairs (a, b), by Lentz's method."""
    value, upper, lower = first, first, 0.0
    for a, b in terms:
        upper, lower = b + a / upper, 1.0 / (b + a * lower)
        value *= upper * lower
        if not abs(upper * lower - 1.0) > 1e-15:
            break
    return value
