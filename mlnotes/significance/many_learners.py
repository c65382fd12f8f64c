"""Which of many learners differ? Friedman's test, Nemenyi's, and Holm's correction."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.rank_table import Table, rank_table
from .._support.results import show
from .._support.rounding import ratio
from ..distributions import chi2_tail, f_tail, range_critical, range_tail
from ..words import say
from .outcome import Significance, level, rejects
from .shuffled_ranks import chance_of_agreement, exact_pvalue

__all__ = ["FriedmanTest", "NemenyiTest", "friedman_test", "holm", "nemenyi_test"]

MAX_LEARNERS = 2000  # Nemenyi's test may list every pair


@dataclass(frozen=True)
class RankTest(Significance):
    """`mean_ranks` over `n` data sets (1 is best), in the order of the learners' `names`."""

    mean_ranks: np.ndarray
    names: tuple[Any, ...] = field(repr=False)
    n: int = field(repr=False)

    def _name(self, name: Hashable, language: str | None) -> str:
        if self.names == tuple(range(len(self.names))):
            return say("significance.column", language=language, index=name)
        return str(name)

    def _wording(self, language: str | None) -> dict[str, Any]:
        def ranked(rank: float) -> str:
            tied = np.flatnonzero(self.mean_ranks == rank)
            if len(tied) > 1:
                return show(rank)
            name = self._name(self.names[tied[0]], language)
            return say("significance.ranked", language=language, rank=show(rank), name=name)

        return {"best": ranked(self.mean_ranks.min()), "worst": ranked(self.mean_ranks.max())}


@dataclass(frozen=True)
class FriedmanTest(RankTest):
    """`statistic` is χ². `pvalue` is `exact` for a small table, and otherwise `chi2_pvalue`.

    `f_statistic` and `f_pvalue` are of the F form.
    """

    chi2_pvalue: float
    f_statistic: float
    f_pvalue: float
    exact: bool = field(repr=False)

    def _aside(self) -> str | None:
        if rejects(self.chi2_pvalue, self.alpha) != self.significant:
            return "friedman_not_chi2"
        if rejects(self.f_pvalue, self.alpha) != self.significant:
            return "friedman_not_f" if self.exact else "friedman_borderline"
        return None


@dataclass(frozen=True)
class NemenyiTest(RankTest):
    """`pairs` holds (better, worse) for the learners more than `critical_difference` apart.

    `statistic` is the widest gap in standard errors, to hold against `q`; `pvalue` is that gap's.
    `friedman_pvalue` is from `friedman_test` on the same table.
    """

    q: float
    critical_difference: float
    pairs: tuple[tuple[Any, Any], ...]
    friedman_pvalue: float = field(repr=False)

    @property
    def groups(self) -> tuple[tuple[Any, ...], ...]:
        """The longest runs of two or more learners that the test cannot tell apart, best first."""
        order = np.argsort(self.mean_ranks, kind="stable")
        ranks = self.mean_ranks[order]
        ends = ranks.searchsorted(ranks + self.critical_difference, "right")
        runs = (order[start : ends[start]] for start in np.flatnonzero(np.diff(ends, prepend=0)))
        return tuple(tuple(self.names[i] for i in run) for run in runs if len(run) > 1)

    def _wording(self, language: str | None) -> dict[str, Any]:
        def phrase(key: str, **values: object) -> str:
            return say(f"significance.{key}", language=language, **values)

        found = [
            phrase("beats", better=self._name(a, language), worse=self._name(b, language))
            for a, b in self.pairs[:4]
        ]
        if len(self.pairs) > 4:
            found.append(phrase("more_pairs", count=len(self.pairs)))
        findings = phrase("comma").join(found) or phrase("any_pair")
        return super()._wording(language) | {"findings": findings}

    def _aside(self) -> str | None:
        if rejects(self.friedman_pvalue, self.alpha) == self.significant:
            return None
        return "nemenyi_alone" if self.significant else "nemenyi_silent"


def friedman_test(
    table: Table, *, higher_is_better: bool, tie_correction: bool = True, alpha: float = 0.05
) -> FriedmanTest:
    r"""Do :math:`k` learners (columns) differ in how they rank over :math:`N` data sets (rows)?

    `table` is an array, a data frame, or a mapping from names to columns. Scores that differ by
    rounding alone tie, and share their mean rank. With :math:`r_j` the mean rank of learner
    :math:`j`,

    .. math:: \chi^2 = \frac{12 N}{k (k + 1)} \sum_j \Big(r_j - \frac{k + 1}{2}\Big)^2,
        \qquad F = \frac{(N - 1) \chi^2}{N (k - 1) - \chi^2}

    on :math:`k - 1`, and on :math:`k - 1` and :math:`(k - 1)(N - 1)`, degrees of freedom. A row's
    ranks have the variance :math:`v = (k^2 - 1) / 12`, and less if some tie. `tie_correction`
    divides :math:`\chi^2` by the share of :math:`v` that is left; Demšar and Zhou do without it.
    If all rows rank alike, F is infinite and `f_pvalue` is the exact chance of that.

    Both forms are approximations, and poor ones on few data sets. So `pvalue` is exact where the
    table is small: the share of all ways to shuffle each row that give as large a
    :math:`\chi^2`. Small means two learners, or up to 50, 15, 8, 4, 3 and 2 data sets for three
    to eight. On a larger table it is the textbook's `chi2_pvalue`.

    Source: Demšar (2006), Statistical comparisons of classifiers over multiple data sets,
    *Journal of Machine Learning Research* 7.

    >>> errors = {"A": [0.1, 0.2, 0.1, 0.3], "B": [0.2, 0.3, 0.2, 0.4], "C": [0.3, 0.3, 0.4, 0.5]}
    >>> result = friedman_test(errors, higher_is_better=False)
    >>> round(result.statistic, 3), result.mean_ranks
    (7.6, array([1.   , 2.125, 2.875]))
    >>> round(result.pvalue, 4), round(result.chi2_pvalue, 4)
    (0.0093, 0.0224)
    """
    checks.one_of(tie_correction, "tie_correction", (True, False))
    names, ranks = rank_table(table, higher_is_better)
    n, k = ranks.shape
    r = ranks.mean(axis=0)
    S = float(np.sum((r - (k + 1) / 2) ** 2))
    chi2 = 12 * n / (k * (k + 1)) * S
    centred, v = ranks - (k + 1) / 2, (k**2 - 1) / 12
    if tie_correction:
        chi2 = ratio(chi2, float(np.mean(centred**2)) / v)
    f = (n - 1) * ratio(chi2, n * (k - 1) - chi2)

    f_pvalue = f_tail(f, k - 1, (k - 1) * (n - 1)) if f < math.inf else chance_of_agreement(ranks)
    chi2_pvalue, exact = chi2_tail(chi2, k - 1), exact_pvalue(centred)
    pvalue = chi2_pvalue if exact is None else exact
    fields = chi2, pvalue, r, names, n, chi2_pvalue, f, f_pvalue, exact is not None
    return FriedmanTest(*fields, alpha=level(alpha), kind="friedman")


def nemenyi_test(table: Table, *, higher_is_better: bool, alpha: float = 0.05) -> NemenyiTest:
    r"""Which pairs of learners differ? The follow-up to `friedman_test`, on the same `table`.

    Two learners differ when their mean ranks are further apart than

    .. math:: \mathit{CD} = q_\alpha \sqrt{\frac{k (k + 1)}{6 N}}

    where :math:`\sqrt2 \, q_\alpha` is the range that :math:`k` standard normal values exceed
    with probability :math:`\alpha`. That level holds for all pairs together. Learners are named by
    the table's column names, or else by their column's index. The rule is an approximation for
    many data sets, so heed its pairs only once `friedman_test` has rejected.

    Source: Demšar (2006), Statistical comparisons of classifiers over multiple data sets,
    *Journal of Machine Learning Research* 7.

    >>> errors = {"A": [0.1, 0.2, 0.1, 0.3], "B": [0.2, 0.3, 0.2, 0.4], "C": [0.3, 0.3, 0.4, 0.5]}
    >>> result = nemenyi_test(errors, higher_is_better=False)
    >>> round(result.critical_difference, 3), result.pairs, result.groups
    (1.657, (('A', 'C'),), (('A', 'B'), ('B', 'C')))
    """
    friedman = friedman_test(table, higher_is_better=higher_is_better, alpha=alpha)
    names, mean_ranks, alpha = friedman.names, friedman.mean_ranks, friedman.alpha
    n, k = friedman.n, len(names)
    if k > MAX_LEARNERS:
        raise ValueError(f"table has {k} columns, over {MAX_LEARNERS}; columns are the learners.")
    error = math.sqrt(k * (k + 1) / (6 * n))
    q = range_critical(alpha, k) / math.sqrt(2)
    gaps = mean_ranks - mean_ranks[:, None]
    pairs = tuple((names[i], names[j]) for i, j in np.argwhere(gaps > q * error).tolist())
    widest = float(gaps.max()) / error
    fields = widest, range_tail(widest * math.sqrt(2), k), mean_ranks, names, n, q, q * error, pairs
    return NemenyiTest(*fields, friedman.pvalue, alpha=alpha, kind="nemenyi")


def holm(pvalues: ArrayLike) -> np.ndarray:
    r"""Adjust :math:`h` p-values for having been tested together; their order is kept.

    .. math:: \tilde p_{(i)} = \min\Big(1, \max_{j \le i} \, (h - j + 1) \, p_{(j)}\Big)

    where :math:`p_{(1)}` is the smallest. Rejecting where :math:`\tilde p \le \alpha` keeps the
    chance of any false alarm within :math:`\alpha`, however the tests depend on each other.

    Source: Holm (1979), A simple sequentially rejective multiple test procedure,
    *Scandinavian Journal of Statistics* 6.

    >>> holm([0.01, 0.04, 0.03])
    array([0.03, 0.06, 0.06])
    """
    p = checks.numbers(pvalues, "pvalues", copy=False)
    for extreme in (p.min(), p.max()):
        checks.number(extreme, "each of pvalues", low=0, high=1)
    h, order, adjusted = len(p), p.argsort(), np.empty(len(p))
    highest_so_far = np.maximum.accumulate((h - np.arange(h)) * p[order])
    adjusted[order] = np.minimum(highest_so_far, 1)
    return adjusted
