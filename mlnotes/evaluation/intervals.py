"""How far a metric might move on another sample: the bootstrap confidence interval."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.progress import with_progress
from .._support.results import Result
from .._support.sample import Rows, Sample
from .._support.small_samples import Guard, quantile, redraws
from ..metrics._ranked import Ranking
from ..metrics.curves import area, roc_auc

__all__ = ["Interval", "bootstrap_interval"]

MOST_ROUNDS = 10**7


@dataclass(frozen=True)
class Interval(Result):
    """An estimate, and the ends of its confidence interval at `level`.

    >>> Interval(estimate=0.8, low=0.7, high=0.9, level=0.95)
    Interval(estimate=0.8, low=0.7, high=0.9, level=0.95)
    """

    estimate: float
    low: float
    high: float
    level: float


def bootstrap_interval(
    metric: Callable[..., float],
    y: ArrayLike,
    prediction: ArrayLike,
    *,
    rounds: int = 1000,
    level: float = 0.95,
    method: Literal["guarded", "percentile"] = "guarded",
    kind: Literal["classes", "amounts"] | None = None,
    rng: int | np.random.Generator | None = None,
    progress: bool = False,
    **options: object,
) -> Interval:
    r"""A confidence interval for ``metric(y, prediction, **options)``, from resampled rows.

    ``method="percentile"`` is the textbook's: quantiles of the metric over `rounds` resamples,

    .. math:: \left[ \hat\theta^*_{(\alpha/2)}, \; \hat\theta^*_{(1 - \alpha/2)} \right],
        \qquad \alpha = 1 - \text{level}

    That is too narrow when errors are few or losses skewed, since no resample holds anything
    worse than the sample did. So the default adds a guard. For classes, one imaginary row may be
    drawn too: the one that lowers the metric most for the low end, and the one that raises it
    most for the high end. For amounts, the end on the side of the long tail reaches at least as
    far as the bootstrap-t's. For a metric of your own on whole numbers, say which `kind` they are.

    The rows must be independent; `compare` takes groups. A resample on which the metric is
    undefined (NaN or ``ValueError``, as with AUC on one class) is drawn again. A ``weights=`` or
    ``sample_weight=`` option is resampled with its rows.

    Source: Efron and Tibshirani (1993), *An Introduction to the Bootstrap*.

    >>> from mlnotes import accuracy
    >>> bootstrap_interval(accuracy, [0, 1] * 10, [0, 1] * 10, rng=0)
    Interval(estimate=1, low=0.8696, high=1, level=0.95)
    """
    checks.function(metric, "metric", "roc_auc")
    if isinstance(metric, partial) and not metric.args:
        options, metric = metric.keywords | options, metric.func
    rounds = checks.integer(rounds, "rounds", low=2, high=MOST_ROUNDS)
    level = checks.number(level, "level", low=0, high=1, exclusive=True)
    checks.one_of(method, "method", ("guarded", "percentile"))
    checks.one_of(kind, "kind", (None, "classes", "amounts"))
    sample, rng = Sample.checked(metric, y, prediction, options), checks.generator(rng)
    estimate = checks.number(sample.value(), "The metric's value on all rows")
    n, tail, statistic = len(sample.y), (1 - level) / 2, _statistic(sample)

    values = []
    with warnings.catch_warnings(action="ignore"):  # they would be about rows that are redrawn
        guard = Guard(sample, kind, _statistic, rng) if method == "guarded" else None
        for _ in with_progress(range(rounds), rounds, progress):
            for _ in redraws():
                rows = rng.integers(n, size=n)  # n rows, drawn with replacement
                if not math.isnan(value := statistic(rows)):
                    break
            values.append(value)
            if guard:
                guard.add_imaginary_rows(rows, value)
        if guard:
            return Interval(estimate, *guard.ends(values, tail), level)
    return Interval(estimate, quantile(values, tail), quantile(values, 1 - tail), level)


def _statistic(sample: Sample) -> Callable[[Rows], float]:
    """The metric on any choice of rows, or NaN. For the AUC, the scores are sorted only once."""
    if sample.metric is not roc_auc or sample.weights:
        return sample.value_or_nan
    truth = checks.positives(sample.y, sample.options.get("positive"))
    ranked = Ranking(truth, sample.prediction).coarse()
    return lambda rows: area(*ranked.flagged_among(rows))
