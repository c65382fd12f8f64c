"""Judge probabilities: of the rows that are given 0.8, do eight in ten come true?"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.results import Result
from ._counting import row_weights
from ._probabilities import with_truth

__all__ = ["CalibrationCurve", "brier_score", "calibration_curve"]

MOST_BINS = 1_000_000


@dataclass(frozen=True)
class CalibrationCurve(Result):
    """Per bin that holds a row: the mean probability, the share that came true, and the rows.

    `ece` is the mean gap between the first two, weighted by the third. With weights, `counts` is
    each bin's weight.

    >>> calibration_curve([0, 1], [0.2, 0.7])
    CalibrationCurve(predicted=[0.2, 0.7], observed=[0, 1], counts=[1, 1], ece=0.25)
    """

    predicted: np.ndarray
    observed: np.ndarray
    counts: np.ndarray
    ece: float


def brier_score(
    y: ArrayLike,
    probabilities: ArrayLike,
    *,
    positive: object = None,
    labels: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> float:
    r"""The mean squared error of probabilities, against 1 for what happened and 0 for the rest.

    .. math:: \mathrm{BS} = \frac1N \sum_{i=1}^N (p_i - y_i)^2 \quad \text{or} \quad
        \frac1N \sum_{i=1}^N \sum_k \bigl(p_{ik} - \mathbb{1}[y_i = k]\bigr)^2

    One column is the probability of the positive class, and gets the first form. A table has a
    column per class and gets the second, which for two classes is twice the first. Its columns go
    by `labels`, else by their names (``cat`` or ``p_cat``), else in the classes' sorted order.

    Source: the definition of scikit-learn's ``brier_score_loss``.

    >>> brier_score([1, 0], [0.5, 0.0])
    0.125
    >>> brier_score(["dog", "cat"], [[0.5, 0.5], [1.0, 0.0]])
    0.25
    """
    truth, p = with_truth(y, probabilities, positive, labels)
    weights = row_weights(weights, len(p), y=y, probabilities=probabilities)
    if p.ndim == 1:
        return float(np.average((p - truth) ** 2, weights=weights))
    errors = p - (truth[:, None] == np.arange(p.shape[1]))
    return float(np.average(np.vecdot(errors, errors), weights=weights))


def calibration_curve(
    y: ArrayLike,
    probabilities: ArrayLike,
    *,
    bins: int = 10,
    positive: object = None,
    labels: ArrayLike | None = None,
    weights: ArrayLike | None = None,
) -> CalibrationCurve:
    r"""The points of a reliability diagram, and its expected calibration error (ECE).

    .. math:: \mathrm{ECE} = \sum_b \frac{N_b}{N} \,
        \bigl| \mathrm{observed}_b - \mathrm{predicted}_b \bigr|

    The bins are of equal width, and each includes its upper end: [0, 0.1], (0.1, 0.2], and so on.
    Given a table, with columns as in `brier_score`, it asks how often each row's likeliest class
    is right. Chance alone opens a gap in each bin, so a sample's ECE is above 0 even for perfect
    probabilities, and more so with more bins.

    Source: Guo et al. (2017), "On calibration of modern neural networks".

    >>> calibration_curve([0, 0, 0, 1, 1, 0], [0.25, 0.25, 0.25, 0.25, 0.8, 0.8], bins=2)
    CalibrationCurve(predicted=[0.25, 0.8], observed=[0.25, 0.5], counts=[4, 2], ece=0.1)
    """
    bins = checks.integer(bins, "bins", low=1, high=MOST_BINS)
    checks.same_row_order(y=y, probabilities=probabilities, weights=weights)
    came_true, p = with_truth(y, probabilities, positive, labels)
    weights = checks.weights(weights, len(p))
    if p.ndim == 2:
        came_true, p = p.argmax(axis=1) == came_true, p.max(axis=1)
    bin_of = _bin_of(p, bins)
    counts = np.bincount(bin_of, weights)
    filled = counts > 0

    def sum_by_bin(values: np.ndarray) -> np.ndarray:
        return np.bincount(bin_of, values if weights is None else values * weights)[filled]

    counts = counts[filled]
    predicted, observed = sum_by_bin(p) / counts, sum_by_bin(came_true) / counts
    ece = np.average(np.abs(observed - predicted), weights=counts)
    return CalibrationCurve(predicted, observed, counts, float(ece))


def _bin_of(p: np.ndarray, bins: int) -> np.ndarray:
    place = (p * bins).astype(np.intp)
    # Compare with the edge itself, since 0.07 * 100 is not 7 in floating point.
    place -= p <= place / bins
    return np.maximum(place, 0, out=place)
