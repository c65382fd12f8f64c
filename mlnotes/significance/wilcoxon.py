"""Do two learners differ over many data sets? Wilcoxon's signed-rank test."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._support.rounding import pairs, ranked_gaps
from .._support.special import at_least
from ..distributions import normal_tail
from .outcome import Significance, level

__all__ = ["WilcoxonTest", "wilcoxon_test"]

MOST_EXACT = 50  # pairs that differ


@dataclass(frozen=True)
class WilcoxonTest(Significance):
    """`statistic` is T, the smaller of the rank sums where A is higher and where B is."""

    rank_sum_a: float
    rank_sum_b: float


def wilcoxon_test(a: ArrayLike, b: ArrayLike, *, alpha: float = 0.05) -> WilcoxonTest:
    r"""Do two learners differ, given one score of each on :math:`N` data sets?

    Rank the gaps :math:`d_i = a_i - b_i` by size, from 1 for the smallest; equal sizes share
    their mean rank. Each learner gets the ranks of the gaps in its favour, and half the rank of
    every zero:

    .. math:: R^\pm = \sum_{\pm d_i > 0} r_i + \frac12 \sum_{d_i = 0} r_i,
        \qquad T = \min(R^+, R^-)

    If the learners are alike, each gap's sign is a coin toss. The two-sided p-value counts all
    the ways that the coins can fall, ties included, when at most 50 pairs differ or all gaps
    have one size. Otherwise it is the normal approximation. If no pair differs, T is 0 and p is 1.

    Source: Demšar (2006), Statistical comparisons of classifiers over multiple data sets,
    *Journal of Machine Learning Research* 7.

    >>> wilcoxon_test([91, 88, 93, 90, 85, 79], [89, 87, 89, 84, 88, 70])
    WilcoxonTest(statistic=3, pvalue=0.1562, rank_sum_a=18, rank_sum_b=3)
    """
    d, size_ranks = ranked_gaps(*pairs(a, b))
    shared = float(size_ranks @ (d == 0)) / 2
    plus, minus = float(size_ranks @ (d > 0)) + shared, float(size_ranks @ (d < 0)) + shared
    T = min(plus, minus) if d.any() else 0.0
    pvalue = min(2 * _share_of_tosses(size_ranks[d != 0], at_most=T - shared), 1.0)
    return WilcoxonTest(T, pvalue, plus, minus, alpha=level(alpha), kind="wilcoxon")


def subset_sums(sizes: NDArray[np.int64]) -> NDArray[np.float64]:
    """The chance of each total 0, 1, 2, ... when a coin decides whether each size counts."""
    ways = np.zeros(sizes.sum() + 1)
    ways[0] = 1
    for size in sizes.tolist():
        ways[size:] = ways[size:] + ways[:-size]
    return ways / 2.0 ** len(sizes)


def _share_of_tosses(r: NDArray[np.float64], at_most: float) -> float:
    """The chance that coin tosses pick ranks from `r` whose sum is `at_most` this."""
    n = len(r)
    if n == 0:
        return 1.0
    if r.min() == r.max():  # then only their number matters
        return at_least(n - round(at_most / r[0]), n, 0.5)
    if n > MOST_EXACT:
        return normal_tail((r.sum() / 2 - at_most) / math.sqrt(r @ r / 4))
    # Many zeros lift every rank. Past n², one more rank outweighs any choice among them anyway.
    lift = max(r.min() - n * n, 0)
    at_most -= lift * (at_most // r.min())
    return float(subset_sums((2 * (r - lift)).astype(np.int64))[: int(2 * at_most) + 1].sum())
