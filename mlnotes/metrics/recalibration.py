"""Mend probabilities after training. Fit on rows that the model itself was not trained on."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.results import Result
from ..fitting.optimization import bfgs
from . import _probabilities
from ._counting import row_weights
from ._ranked import rank

__all__ = ["IsotonicMap", "TemperatureScaling", "fit_isotonic", "fit_temperature"]

LARGEST_SCORE = 1e300  # stands for infinity, towards which no line can be drawn
ALMOST_NEVER = 1e-12  # stands for a probability of 0, which no temperature would move


@dataclass(frozen=True)
class IsotonicMap(Result):
    """A rising broken line through (`scores`, `probabilities`), level beyond both ends.

    >>> fit_isotonic([1, 2, 3, 4], [0, 1, 0, 1])
    IsotonicMap(scores=[1, 2, 3, 4], probabilities=[0, 0.5, 0.5, 1])
    """

    scores: np.ndarray
    probabilities: np.ndarray

    def __call__(self, scores: ArrayLike) -> np.ndarray:
        """The probability of the positive class at each score."""
        if np.isscalar(scores):
            return self(np.array([scores]))[0]
        at = checks.numbers(scores, "scores", infinite=True, copy=False)
        return np.interp(at, self.scores, self.probabilities)


@dataclass(frozen=True)
class TemperatureScaling(Result):
    """Makes probabilities less sure if `temperature` is above 1, and surer if it is below.

    >>> TemperatureScaling(2)([[0.9, 0.1]]).round(2).tolist()
    [[0.75, 0.25]]
    """

    temperature: float

    def __post_init__(self) -> None:
        if self.temperature != math.inf:
            checks.number(self.temperature, "temperature", low=0, exclusive=True)

    def __call__(self, probabilities: ArrayLike) -> np.ndarray:
        """The new probabilities: one column for one, and a table in the same order for a table."""
        if np.isscalar(probabilities):
            return self(np.array([probabilities]))[0]
        p, _ = _probabilities.read(probabilities)
        powers = np.exp(_logits(p) / self.temperature)
        scaled = powers / powers.sum(axis=0)
        return scaled[1] if p.ndim == 1 else scaled.T


def fit_isotonic(
    scores: ArrayLike, y: ArrayLike, *, positive: object = None, weights: ArrayLike | None = None
) -> IsotonicMap:
    r"""The rising map from score to probability that has the least squared error.

    .. math:: \min_g \sum_i \bigl(g(s_i) - y_i\bigr)^2 \quad \text{where } g \text{ never falls}

    Sort the rows by score, and pool neighbours wherever the share of positives falls. Each pool
    then gets its own share of positives, which at the two ends is often exactly 0 and 1. Between
    two pools, the map is a straight line.

    Source: the definition of scikit-learn's ``IsotonicRegression``, with ``out_of_bounds="clip"``.

    >>> recalibrate = fit_isotonic([1, 2, 3, 4], [0, 1, 0, 1])
    >>> recalibrate([0, 2.5, 3.5]).tolist()
    [0.0, 0.5, 0.75]
    """
    ranking = rank(y, scores, positive, weights)
    rising = ranking.scores.astype(np.float64).clip(-LARGEST_SCORE, LARGEST_SCORE)[::-1].tolist()
    positives, negatives = (np.diff(flagged)[::-1].tolist() for flagged in (ranking.tp, ranking.fp))
    pools: list[tuple[float, float, float, float]] = []
    for score, ill, well in zip(rising, positives, negatives, strict=True):
        lowest = score
        # Take in the pool below, for as long as its odds ill / well are no lower.
        while pools and pools[-1][2] * well >= ill * pools[-1][3]:
            lowest, _, more_ill, more_well = pools.pop()
            ill, well = ill + more_ill, well + more_well
        pools.append((lowest, score, ill, well))
    shares = {end: ill / (ill + well) for *ends, ill, well in pools for end in ends}
    return IsotonicMap(np.array(list(shares)), np.array(list(shares.values())))


def fit_temperature(
    probabilities: ArrayLike,
    y: ArrayLike,
    *,
    positive: object = None,
    labels: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> TemperatureScaling:
    r"""The one number T that, dividing every logit, gives the least log loss.

    .. math:: q_k = \frac{p_k^{1/T}}{\sum_j p_j^{1/T}}, \qquad \min_T \; -\sum_i \ln q_{i, y_i}

    Each row's classes keep their order, so the accuracy stays as it was. `probabilities` is one
    column or a table, as in `brier_score`. An exact 0 counts as :math:`10^{-12}`, or as less in a
    row that holds less. For probabilities no better than chance T is infinite: all classes alike.

    Source: Guo et al. (2017), "On calibration of modern neural networks".

    >>> fit_temperature([0.9, 0.9, 0.9, 0.9], [1, 1, 1, 0])
    TemperatureScaling(temperature=2)
    """
    truth, p = _probabilities.with_truth(y, probabilities, positive, labels)
    weights = row_weights(weights, len(p), y=y, probabilities=probabilities)
    logits = _logits(p)
    of_truth = np.average(logits[truth.astype(np.intp), np.arange(len(p))], weights=weights)
    by_chance = np.average(logits.mean(axis=0), weights=weights)
    if of_truth < by_chance or math.isclose(of_truth, by_chance):
        return TemperatureScaling(math.inf)
    if of_truth == 0:
        raise ValueError(
            "The likeliest class is right in every row, so the loss falls for ever as the "
            "temperature nears 0; fit on more rows, which the model was not trained on."
        )

    def loss_at(b: np.ndarray) -> float:  # at T = 1 / b, since in b the loss has a single valley
        return np.average(np.log(np.exp(b * logits).sum(axis=0)), weights=weights) - b * of_truth

    def slope_at(b: np.ndarray) -> float:
        powers = np.exp(b * logits)
        expected = (powers * logits).sum(axis=0) / powers.sum(axis=0)
        return np.average(expected, weights=weights) - of_truth

    return TemperatureScaling(1 / bfgs(loss_at, slope_at, start=1).x.item())


def _logits(p: np.ndarray) -> np.ndarray:
    """Log probabilities with the classes down and the rows across. Each row's highest is 0."""
    table = np.array([1 - p, p]) if p.ndim == 1 else p.T.copy()
    if not table.all():
        floor = np.where(table > 0, table, 1).min(axis=0, initial=ALMOST_NEVER)
        table = np.maximum(table, floor)
    logits = np.log(table, out=table)
    logits -= logits.max(axis=0)
    return logits
