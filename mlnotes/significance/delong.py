"""How sure is an AUC, and do two AUCs on the same rows differ? DeLong's method."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.rounding import ratio
from ..distributions import normal_critical, normal_tail
from ..evaluation.intervals import Interval
from ..metrics._ranked import Ranking, two_classes
from . import outcome as significance
from .auc_ends import auc_ends

__all__ = ["AucInterval", "DelongTest", "auc_interval", "delong_test"]

FEWEST_ROWS = 10  # in a class, below which z is far from normal
LAST_DIGITS = 1e-15  # what a mean of shares can be off by


@dataclass(frozen=True)
class AucInterval(Interval):
    """The AUC observed, and a confidence interval at `level` for the true one."""

    standard_error: float = field(repr=False)


@dataclass(frozen=True)
class DelongTest(significance.Significance):
    """`statistic` is z: `difference`, which is `auc_a` - `auc_b`, over its `standard_error`."""

    auc_a: float
    auc_b: float
    difference: float = field(repr=False)
    standard_error: float = field(repr=False)
    smaller_class: int = field(repr=False)

    def _aside(self) -> str | None:
        return "delong_few" if self.significant and self.smaller_class < FEWEST_ROWS else None


def auc_interval(
    y: ArrayLike,
    scores: ArrayLike,
    *,
    positive: Hashable = None,
    level: float = 0.95,
    method: Literal["guarded", "delong"] = "guarded",
) -> AucInterval:
    r"""The AUC, with a confidence interval that holds its level on few rows too.

    Each of the :math:`m` positive rows outranks some share of the negatives, and each of the
    :math:`n` negative rows is outranked by some share of the positives. Either set of shares
    averages to the AUC. With their sample variances :math:`s_+^2` and :math:`s_-^2`, and
    :math:`\alpha` = 1 - `level`, DeLong's interval, ``method="delong"``, is

    .. math:: \text{AUC} \pm z_{\alpha / 2} \sqrt{s_+^2 / m + s_-^2 / n}

    It is too narrow when few pairs are in the wrong order, because the sample then shows too
    little spread. The default takes the outermost ends of three intervals: DeLong's on the scale
    of log odds; Newcombe's, whose variance comes from a model of the scores; and one that allows
    for a kind of row that the sample missed. On ample data it is as narrow as DeLong's.

    Source: DeLong, DeLong and Clarke-Pearson (1988), Comparing the areas under two or more
    correlated receiver operating characteristic curves, *Biometrics* 44; Newcombe (2006),
    Confidence intervals for an effect size measure based on the Mann–Whitney statistic, part 2,
    *Statistics in Medicine* 25.

    >>> y = [0, 0, 0, 1, 0, 1, 1, 0, 1, 1]
    >>> auc_interval(y, range(10))
    AucInterval(estimate=0.84, low=0.4104, high=0.9754, level=0.95)
    >>> auc_interval(y, range(10), method="delong")
    AucInterval(estimate=0.84, low=0.5684, high=1, level=0.95)
    """
    level = checks.number(level, "level", low=0, high=1, exclusive=True)
    checks.one_of(method, "method", ("guarded", "delong"))
    of_positives, of_negatives = _shares(*two_classes(y, scores, positive))
    auc, error = float(of_positives.mean()), _standard_error(of_positives, of_negatives)
    if method == "delong" and error > LAST_DIGITS:  # with no spread it would claim certainty
        margin = normal_critical((1 - level) / 2) * error
        low, high = max(auc - margin, 0.0), min(auc + margin, 1.0)
    else:
        low, high = auc_ends(auc, error**2, len(of_positives), len(of_negatives), level)
    return AucInterval(auc, low, high, level, error)


def delong_test(
    y: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    *,
    positive: Hashable = None,
    alpha: float = 0.05,
) -> DelongTest:
    r"""Do two trained models have different AUCs, judged on the same rows?

    Take each row's share (see `auc_interval`) under A minus its share under B. With the sample
    variances of those gaps among the :math:`m` positive and the :math:`n` negative rows,

    .. math:: z = \frac{\text{AUC}_a - \text{AUC}_b}{\sqrt{s_+^2 / m + s_-^2 / n}}

    is about standard normal if the true AUCs are equal. The test is two-sided. If every row has
    the same gap :math:`d \ne 0`, as between a perfect model and a constant one, z is infinite,
    and the p-value is Markov's bound :math:`2 (1 + |d|)^{-\min(m, n)}` and not 0.

    Source: DeLong, DeLong and Clarke-Pearson (1988), Comparing the areas under two or more
    correlated receiver operating characteristic curves, *Biometrics* 44.

    >>> delong_test([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6], [1, 4, 5, 2, 3, 6])
    DelongTest(statistic=1.225, pvalue=0.2207, auc_a=0.8889, auc_b=0.5556)
    """
    alpha = significance.level(alpha)
    checks.same_row_order(y=y, scores_a=scores_a, scores_b=scores_b)
    truth, scores_a = two_classes(y, scores_a, positive, "scores_a")
    a, b = _shares(truth, scores_a), _shares(*two_classes(truth, scores_b, name="scores_b"))
    auc_a, auc_b = float(a[0].mean()), float(b[0].mean())
    error = _standard_error(a[0] - b[0], a[1] - b[1])
    gap = auc_a - auc_b if abs(auc_a - auc_b) > LAST_DIGITS else 0.0
    z = ratio(gap, error)
    fewer = min(map(len, a))
    tail = (1 + abs(gap)) ** -fewer if math.isinf(z) else normal_tail(abs(z))
    fields = z, min(2 * tail, 1.0), auc_a, auc_b, gap, error, fewer
    return DelongTest(*fields, alpha=alpha, kind="delong")


def _shares(truth: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    right = 1 - Ranking(truth, scores).misplaced
    shares = right.compress(truth), right.compress(~truth)
    for rows, label in zip(shares, ("positive", "negative"), strict=True):
        if len(rows) < 2:
            raise ValueError(
                f"y has a single {label} row, which cannot show how much the AUC varies; "
                "pass at least two rows of each class."
            )
    return shares


def _standard_error(*classes: np.ndarray) -> float:
    return math.sqrt(sum(shares.var(ddof=1) / len(shares) for shares in classes))
