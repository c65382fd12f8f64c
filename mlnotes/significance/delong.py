"""How sure is an AUC, and do two AUCs on the same rows differ? DeLong's method."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.auc_ends import auc_ends
from .._support.rounding import ratio
from ..distributions import normal_critical, normal_tail
from ..evaluation.intervals import Interval
from ..metrics._ranked import Ranking, two_classes
from . import outcome as significance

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

    A positive row's placement value is the share of negatives that it outranks, and a negative
    row's is the share of positives that outrank it. Either set averages to the AUC. With their
    sample variances :math:`s_+^2` and :math:`s_-^2`, and :math:`\alpha` = 1 - `level`, DeLong's
    interval, ``method="delong"``, is

    .. math:: \text{AUC} \pm z_{\alpha / 2} \sqrt{s_+^2 / N^+ + s_-^2 / N^-}

    It is too narrow when few pairs are in the wrong order, because the sample then shows too
    little spread. The default takes the outermost ends of three intervals: DeLong's on the scale
    of log odds; Newcombe's, whose variance comes from a model of the scores; and one that allows
    for a kind of row that the sample missed. On ample data it is as narrow as DeLong's. Where
    the placement values do not vary, as at an AUC of 1, both methods give the default.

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
    ill, well = _placements(*two_classes(y, scores, positive))
    auc = float(ill.mean())
    variance = ill.var(ddof=1) / len(ill) + well.var(ddof=1) / len(well)
    error = math.sqrt(variance)
    if method == "delong" and error > LAST_DIGITS:  # with no spread it would claim certainty
        margin = normal_critical((1 - level) / 2) * error
        low, high = max(auc - margin, 0.0), min(auc + margin, 1.0)
    else:
        low, high = auc_ends(auc, error**2, len(ill), len(well), level)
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

    Take each row's placement value (see `auc_interval`) under A minus that under B. With the
    sample variances of those gaps among the :math:`N^+` positives and the :math:`N^-` negatives,

    .. math:: z = \frac{\text{AUC}_a - \text{AUC}_b}{\sqrt{s_+^2 / N^+ + s_-^2 / N^-}}

    is about standard normal if the true AUCs are equal. The test is two-sided. If every row has
    the same gap :math:`d \ne 0`, as between a perfect model and a constant one, z is infinite,
    and the p-value is Markov's bound :math:`2 (1 + |d|)^{-\min(N^+, N^-)}` and not 0.

    Source: DeLong, DeLong and Clarke-Pearson (1988), Comparing the areas under two or more
    correlated receiver operating characteristic curves, *Biometrics* 44.

    >>> delong_test([0, 0, 0, 1, 1, 1], [1, 2, 4, 3, 5, 6], [1, 4, 5, 2, 3, 6])
    DelongTest(statistic=1.225, pvalue=0.2207, auc_a=0.8889, auc_b=0.5556)
    """
    alpha = significance.level(alpha)
    checks.same_row_order(y=y, scores_a=scores_a, scores_b=scores_b)
    truth, scores_a = two_classes(y, scores_a, positive, "scores_a")
    ill_a, well_a = _placements(truth, scores_a)
    ill_b, well_b = _placements(*two_classes(truth, scores_b, name="scores_b"))
    auc_a, auc_b = float(ill_a.mean()), float(ill_b.mean())
    variance = sum(part.var(ddof=1) / len(part) for part in (ill_a - ill_b, well_a - well_b))
    gap = auc_a - auc_b if abs(auc_a - auc_b) > LAST_DIGITS else 0.0
    z = ratio(gap, error := math.sqrt(variance))
    fewer = min(len(ill_a), len(well_a))
    tail = normal_tail(abs(z)) if math.isfinite(z) else (1 + abs(gap)) ** -fewer
    pvalue = min(2 * tail, 1.0)
    return DelongTest(z, pvalue, auc_a, auc_b, gap, error, fewer, alpha=alpha, kind="delong")


def _placements(truth: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The placement values of the positive rows, and of the negative ones. A tie counts half."""
    for rows, label in ((truth, "positive"), (~truth, "negative")):
        if np.count_nonzero(rows) < 2:
            raise ValueError(
                f"y has a single {label} row, which cannot show how much the AUC varies; "
                "pass at least two rows of each class."
            )
    placements = 1 - Ranking(truth, scores).misplaced
    return placements.compress(truth), placements.compress(~truth)
