"""How far a metric might move on another sample: the bootstrap confidence interval."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks, measured, small_samples
from .._support.results import Result
from .._support.sample import Rows, Sample
from ..distributions import normal_tail, t_critical
from ..metrics._ranked import Ranking
from ..metrics.curves import area, roc_auc
from .progress import with_progress

__all__ = ["Interval", "bootstrap_interval"]

MOST_ROUNDS = 10**7
MOST_REDRAWS = 100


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

    def resample() -> tuple[np.ndarray, float]:
        for _ in range(MOST_REDRAWS):
            rows = rng.integers(n, size=n)  # n rows, drawn with replacement
            if not math.isnan(value := statistic(rows)):
                return rows, value
        raise ValueError(
            f"metric was undefined on {MOST_REDRAWS} resamples in a row; "
            "pass more rows of the rare classes, or zero_division=0."
        )

    resamples = (resample() for _ in with_progress(range(rounds), rounds, progress))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they would be about resamples that are drawn again
        if method == "percentile":
            values = [value for _, value in resamples]
            low, high = _quantile(values, tail), _quantile(values, 1 - tail)
        else:
            low, high = _guarded_ends(sample, kind, resamples, tail, rng)
    return Interval(estimate, low, high, level)


def _guarded_ends(
    sample: Sample,
    kind: str | None,
    resamples: Iterable[tuple[np.ndarray, float]],
    tail: float,
    rng: np.random.Generator,
) -> tuple[float, float]:
    """The percentile interval, widened for what a small or lopsided sample fails to show."""
    n, estimate, lows, highs = len(sample.y), sample.value(), [], []
    of_classes = kind == "classes" or (
        kind is None and small_samples.are_classes(sample, measured.takes(sample.metric))
    )
    far = []
    if of_classes and (extended := small_samples.imaginary_rows(sample)):
        statistic = _statistic(extended)
        for rows, value in resamples:
            copies = rng.poisson(1)  # as of any other row; the imaginary ones are n and n + 1
            lows.append(statistic(np.append(rows, [n] * copies)) if copies else value)
            highs.append(statistic(np.append(rows, [n + 1] * copies)) if copies else value)
    else:
        lows = highs = [value for _, value in resamples]
        far = [small_samples.long_tail_end(sample, estimate, tail, len(lows), rng)]
        if n > 1:  # the tail at which a percentile interval for a mean is as wide as Student's
            tail = normal_tail(t_critical(tail, n - 1) * math.sqrt(n / (n - 1)))
    # The i-th of r values has i / (r + 1) below it on average, which "weibull" allows for.
    low = min([_quantile(lows, tail, "weibull"), *far])
    high = max([_quantile(highs, 1 - tail, "weibull"), *far])
    if math.isclose(low, high, rel_tol=1e-12):
        raise ValueError(
            f"metric is {estimate:g} on every resample, so these rows cannot show how far it "
            "might move; pass more rows, or for a share of rows use proportion_interval(k, n)."
        )
    return low, high


def _quantile(
    values: list[float], share: float, method: Literal["linear", "weibull"] = "linear"
) -> float:
    # A ratio can be infinite, and there is no interpolating towards that.
    return float(
        np.nanquantile(values, share, method="nearest" if np.isinf(values).any() else method)
    )


def _statistic(sample: Sample) -> Callable[[Rows], float]:
    """The metric on any choice of rows, or NaN. For the AUC, the scores are sorted only once."""
    if sample.metric is not roc_auc or sample.weights:
        return sample.value_or_nan
    truth = checks.positives(sample.y, sample.options.get("positive"))
    ranked = Ranking(truth, sample.prediction).coarse()
    return lambda rows: area(*ranked.flagged_among(rows))
