"""Friedman's exact p-value: how far the rank sums spread when each row is shuffled at random."""

from __future__ import annotations

import math
from functools import lru_cache
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from .._support.special import at_least

MOST_ROWS = {3: 50, 4: 15, 5: 8, 6: 4, 7: 3, 8: 2}  # by number of learners; two have no limit


def exact_pvalue(centred: NDArray[np.float64]) -> float | None:
    """The share of shuffles whose rank sums spread as far as these, or None if there are too many.

    `centred` holds each row's ranks minus the middle rank.
    """
    k = centred.shape[1]
    telling = centred.any(axis=1)  # a row of nothing but ties is the same in every shuffle
    n = int(np.count_nonzero(telling))
    if n < 2:
        return 1.0
    if k == 2:  # the sign test
        wins = int(np.count_nonzero(centred[:, 0] > 0))
        return min(2 * at_least(max(wins, n - wins), n, 0.5), 1.0)
    if n > MOST_ROWS.get(k, 0):
        return None
    whole = (2 * centred[telling]).astype(np.int64)  # tied ranks can end in .5
    # Rows without ties go first, since they reach fewer distinct sums.
    rows = sorted(map(tuple, np.sort(whole).tolist()), key=lambda row: (-len(set(row)), row))
    chances = _spreads(tuple(rows))
    return min(float(chances[(whole.sum(axis=0) ** 2).sum() :].sum()), 1.0)


def chance_of_agreement(ranks: np.ndarray) -> float:
    """The chance that every row, shuffled at random, falls in the order of the first."""
    n, k = ranks.shape
    ties = np.unique(ranks[0], return_counts=True)[1]
    return math.exp((n - 1) * (sum(math.lgamma(t + 1) for t in ties) - math.lgamma(k + 1)))


@lru_cache(maxsize=64)
def _spreads(rows: tuple[tuple[int, ...], ...]) -> NDArray[np.float64]:
    """The chance that the squared column sums add up to 0, 1, 2, ...

    Rows are added one at a time. Which learner has which sum does not matter, so the sums are
    kept sorted, and equal sets of sums are merged.
    """
    sums = np.array(rows[:1], np.int64)
    chances: np.ndarray = np.ones(1)
    k = len(rows[0])
    digits = (2 * k * len(rows)) ** np.arange(k, dtype=np.int64)  # one number per set of sums
    for row in rows[1:-1]:
        orders = _orders(row)
        sums = np.sort((sums[:, None] + orders).reshape(-1, k))
        _, first, merged = np.unique(sums @ digits, return_index=True, return_inverse=True)
        sums, chances = sums[first], np.bincount(merged, chances.repeat(len(orders)) / len(orders))
    last = _orders(rows[-1])
    squares = (sums**2).sum(axis=1, keepdims=True) + 2 * sums @ last.T + (last[0] ** 2).sum()
    return np.bincount(squares.ravel().astype(np.intp), chances.repeat(len(last))) / len(last)


@lru_cache(maxsize=64)
def _orders(row: tuple[int, ...]) -> NDArray[np.int64]:
    return np.array(list(set(permutations(row))), np.int64)
