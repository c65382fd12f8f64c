"""The bootstrap's guards against what a small or lopsided sample fails to show."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product
from typing import Literal

import numpy as np

from ..distributions import normal_tail, t_critical
from . import measured
from .checks import could_be_labels
from .sample import Rows, Sample

RARE_CLASSES = 3  # tried for the imaginary rows, besides the commonest class
MOST_BLOCKS = 200  # that the jackknife leaves out in turn
MOST_T_ROUNDS = 10_000
MOST_REDRAWS = 100


class Guard:
    """Widens the percentile interval: for classes by imaginary rows, else towards the long tail."""

    def __init__(
        self,
        sample: Sample,
        kind: str | None,
        statistic_of: Callable[[Sample], Callable[[Rows], float]],
        rng: np.random.Generator,
    ) -> None:
        of_classes = kind == "classes" if kind else _are_classes(sample)
        extended = _imaginary_rows(sample) if of_classes else None
        self._sample, self._rng = sample, rng
        self._statistic = statistic_of(extended) if extended else None
        self._lows: list[float] = []
        self._highs: list[float] = []

    def add_imaginary_rows(self, rows: np.ndarray, value: float) -> None:
        """Measure a resample again with each, drawn as often as any other row might be."""
        if statistic := self._statistic:
            n, copies = len(self._sample.y), self._rng.poisson(1)
            for values, row in ((self._lows, n), (self._highs, n + 1)):
                values.append(statistic(np.append(rows, [row] * copies)) if copies else value)

    def ends(self, values: list[float], tail: float) -> tuple[float, float]:
        """The interval, given the `values` of the resamples as they were drawn."""
        n, estimate, far = len(self._sample.y), self._sample.value(), []
        if not self._statistic:
            far = [_long_tail_end(self._sample, estimate, tail, len(values), self._rng)]
            if n > 1:  # the tail at which a percentile interval for a mean is as wide as Student's
                tail = normal_tail(t_critical(tail, n - 1) * math.sqrt(n / (n - 1)))
        # The i-th of r values has i / (r + 1) below it on average, which "weibull" allows for.
        low = min([quantile(self._lows or values, tail, "weibull"), *far])
        high = max([quantile(self._highs or values, 1 - tail, "weibull"), *far])
        if math.isclose(low, high, rel_tol=1e-12):
            raise ValueError(
                f"metric is {estimate:g} on every resample, so these rows cannot show how far it "
                "might move; pass more rows, or for a share of rows use proportion_interval(k, n)."
            )
        return low, high


def redraws() -> Iterator[int]:
    """Counts the tries at one resample, and refuses once they are spent."""
    yield from range(MOST_REDRAWS)
    raise ValueError(
        f"metric was undefined on {MOST_REDRAWS} resamples in a row; "
        "pass more rows of the rare classes, or zero_division=0."
    )


def quantile(
    values: list[float], share: float, method: Literal["linear", "weibull"] = "linear"
) -> float:
    """As NumPy's. A ratio can be infinite, and there is no interpolating towards that."""
    between = "nearest" if np.isinf(values).any() else method
    return float(np.nanquantile(values, share, method=between))


def _are_classes(sample: Sample) -> bool:
    """Whether y names classes, given what the metric takes. Asks, if that leaves it open."""
    y, prediction, takes = sample.y, sample.prediction, measured.takes(sample.metric)
    if not could_be_labels(y):
        return False
    if y.ndim > 1:
        return bool(np.isin(y, (0, 1)).all())
    if takes not in (None, "amounts") or prediction.ndim > 1 or y.dtype.kind not in "iuf":
        return True
    if len(np.unique(y)) == 2 or np.isin([y, prediction], (0, 1)).all():
        return True
    if takes is None and could_be_labels(prediction):
        raise ValueError(
            "y and prediction are whole numbers, which may name classes or count amounts; "
            "pass kind='classes' or 'amounts'."
        )
    return False


def _imaginary_rows(sample: Sample) -> Sample | None:
    """The sample and two more rows: the one that lowers the metric most, and raises it most.

    Each joins a class with a prediction that the model gave, or could give. For a share of rows
    this comes close to Clopper and Pearson's interval. None, if the metric takes no such row.
    """
    candidates = list(product(*_classes_and_predictions(sample)))
    values = np.array([_with_rows(sample, [row]).value_or_nan() for row in candidates])
    if not (usable := np.flatnonzero(np.isfinite(values))).size:
        return None
    order = usable[values[usable].argsort()]
    return _with_rows(sample, [candidates[order[0]], candidates[order[-1]]])


def _long_tail_end(
    sample: Sample, estimate: float, tail: float, rounds: int, generator: np.random.Generator
) -> float:
    """The farther end of the bootstrap-t interval, with the metric taken as a sum over its rows.

    A sample that misses the largest losses has too low a mean and too small a spread at once.
    Resampling t, and not just the mean, allows for both. The end then moves out as if the sample
    held one more row like its most extreme.
    """
    n = len(sample.y)
    block = generator.permutation(n) % MOST_BLOCKS
    without = [sample.value_or_nan(np.flatnonzero(block != i)) for i in range(min(n, MOST_BLOCKS))]
    kept = np.extract(np.isfinite(without), without)
    if (k := len(kept)) < 2 or not np.ptp(kept):
        return estimate
    influence = (k - 1) * (kept.mean() - kept)
    drawn = generator.choice(influence / influence.std(), (min(rounds, MOST_T_ROUNDS), k))
    # 1 / k, one row's part in the variance, keeps t finite on a resample of equal values.
    t = drawn.mean(axis=1) / np.sqrt(drawn.var(axis=1) + 1 / k)
    farther = max(np.quantile(t, [tail, 1 - tail]), key=abs)
    one_more = (influence.max() if farther < 0 else influence.min()) / n
    return float(estimate - farther * influence.std() + one_more)


def _classes_and_predictions(sample: Sample) -> tuple[list[np.ndarray], list[np.ndarray]]:
    y, prediction = sample.y, sample.prediction
    _, first, counts = np.unique(y, return_index=True, return_counts=True, axis=0)
    by_rarity = first[counts.argsort(kind="stable")]
    rows = np.union1d(by_rarity[:RARE_CLASSES], by_rarity[-1:])
    classes, predictions = list(y[rows]), list(prediction[rows])
    if y.ndim > 1 or prediction.ndim > 1:
        return classes, predictions
    if not could_be_labels(prediction):  # scores: those typical of each class, not the most extreme
        typical = [np.quantile(prediction[y == c], [0.25, 0.75], method="nearest") for c in classes]
        return classes, list(np.concatenate(typical))
    given = np.unique(prediction)
    predictions += [given[0], given[-1]]
    if np.isin(given, y).all():  # labels, so the model could have given any class
        predictions += classes
    if len(classes) == 1 and np.isin(given, (0, 1)).all():
        predictions += list(np.array([0, 1], prediction.dtype))
    elif len(classes) == len(given) == 1 and given.dtype.kind == "U":
        predictions.append(np.array(f"not {given[0]}"))  # a mistake that the sample lacks
    return classes, list(np.unique(predictions))


def _with_rows(sample: Sample, rows: list[tuple[np.ndarray, np.ndarray]]) -> Sample:
    y, prediction = zip(*rows, strict=True)
    # An imaginary row gets the weight that a typical unit of weight belongs to.
    weights = {
        name: np.append(given, [given @ (given / given.sum())] * len(rows))
        for name, given in sample.weights.items()
    }
    return replace(
        sample,
        y=np.concatenate([sample.y, y]),
        prediction=np.concatenate([sample.prediction, prediction]),
        weights=weights,
    )
