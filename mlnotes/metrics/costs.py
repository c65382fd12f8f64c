"""When errors differ in cost: the cost curve, and the threshold that it recommends."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.results import Result
from .._support.rounding import first_least
from .confusion import confusion_matrix
from .curves import RocCurve, roc_curve

__all__ = ["CostCurve", "OperatingPoint", "cost_curve", "cost_sensitive_error", "probability_cost"]


@dataclass(frozen=True)
class OperatingPoint(Result):
    """A threshold, its two rates, and what it costs per row under one operating condition.

    >>> cost_curve([0, 1], [0.2, 0.7]).best()
    OperatingPoint(threshold=0.7, fpr=0, tpr=1, expected_cost=0, normalized_cost=0)
    """

    threshold: float
    fpr: float
    tpr: float
    expected_cost: float
    normalized_cost: float


@dataclass(frozen=True)
class CostCurve(Result):
    """The corners of the lower envelope: probability cost `x`, normalized cost `y`.

    `fpr`, `tpr` and `thresholds` are those of the ROC `hull`, whose cost lines form the envelope.
    `prevalence` is the share of positives in the data.

    >>> cost_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    CostCurve(x=[0, 0.5, 1], y=[0, 0.25, 0], area=0.125, prevalence=0.5)
    """

    x: np.ndarray
    y: np.ndarray
    area: float
    prevalence: float
    hull: RocCurve = field(repr=False)

    @property
    def fpr(self) -> np.ndarray:
        """The false positive rate at each corner of the hull."""
        return self.hull.fpr

    @property
    def tpr(self) -> np.ndarray:
        """The true positive rate at each corner of the hull."""
        return self.hull.tpr

    @property
    def thresholds(self) -> np.ndarray:
        """The threshold at each corner of the hull."""
        return self.hull.thresholds

    def at(self, x: ArrayLike) -> Any:
        """The height of the envelope at one probability cost, or at each of several.

        >>> cost_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).at(0.25)
        0.125
        """
        if np.ndim(x) == 0:
            return float(self.at(np.reshape(x, 1))[0])
        x = checks.numbers(x, "x")
        for extreme in (x.min(), x.max()):
            checks.number(extreme, "x", low=0, high=1)
        return np.interp(x, self.x, self.y)

    def best(
        self, *, cost_fn: float = 1, cost_fp: float = 1, prevalence: float | None = None
    ) -> OperatingPoint:
        r"""The cheapest threshold, at the data's own prevalence p unless another is given.

        .. math:: E = \mathrm{FNR} \cdot p \, c_{FN} + \mathrm{FPR} \cdot (1 - p) \, c_{FP}

        Of equally cheap thresholds the highest wins, unless a lower one finds more positives with
        no more false alarms. The cost is optimistic, since the same rows chose the threshold:
        `compare` estimates it on other rows.

        >>> cost_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).best(cost_fn=5)
        OperatingPoint(threshold=0.35, fpr=0.5, tpr=1, expected_cost=0.25, normalized_cost=0.08333)
        """
        p = self.prevalence if prevalence is None else prevalence
        all_missed, all_flagged = stakes(p, cost_fn, cost_fp)
        fnr = (self.hull.tp[-1] - self.hull.tp) / self.hull.tp[-1]
        expected = fnr * all_missed + self.fpr * all_flagged
        normalized = expected / (all_missed + all_flagged)  # FNR · x + FPR · (1 - x)
        lowest = first_least(expected)
        if lowest == 0 and self.fpr[1] == 0:  # the next finds more positives, for free
            lowest = 1
        columns = self.thresholds, self.fpr, self.tpr, expected, normalized
        return OperatingPoint(*(column.item(lowest) for column in columns))


def cost_curve(
    y: ArrayLike, scores: ArrayLike, *, positive: object = None, weights: ArrayLike | None = None
) -> CostCurve:
    r"""The least normalized cost that any threshold reaches, at every probability cost x.

    .. math:: y(x) = \min_t \; \mathrm{FNR}(t) \, x + \mathrm{FPR}(t) \, (1 - x)

    The envelope is exact, with no grid: each edge of the ROC hull gives one corner.

    Source: Drummond and Holte (2006), "Cost curves: an improved method for visualizing
    classifier performance".

    >>> cost_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).area
    0.125
    """
    return cost_from(roc_curve(y, scores, positive=positive, weights=weights))


def cost_from(roc: RocCurve) -> CostCurve:
    """The cost curve that belongs to a ROC curve."""
    hull = roc.hull()
    # The cost lines of an edge's two ends cross at run / (run + rise).
    run, rise = np.diff(hull.fp) / hull.fp[-1], np.diff(hull.tp) / hull.tp[-1]
    crossing = run / (run + rise)
    height = (1 - hull.tpr[1:]) * crossing + hull.fpr[1:] * (1 - crossing)
    x, first = np.unique(np.concatenate([[0, 1], crossing]), return_index=True)
    cost = np.concatenate([[0, 0], height])[first]
    prevalence = float(hull.tp[-1] / (hull.tp[-1] + hull.fp[-1]))
    return CostCurve(x, cost, float(np.trapezoid(cost, x)), prevalence, hull)


def probability_cost(*, prevalence: float, cost_fn: float = 1, cost_fp: float = 1) -> float:
    r"""An operating condition as one number from 0 to 1: the cost curve's horizontal axis.

    .. math:: x = \frac{p \, c_{FN}}{p \, c_{FN} + (1 - p) \, c_{FP}}

    Source: Drummond and Holte (2006), "Cost curves: an improved method for visualizing
    classifier performance".

    >>> probability_cost(prevalence=0.2, cost_fn=4, cost_fp=1)
    0.5
    """
    misses, alarms = stakes(prevalence, cost_fn, cost_fp)
    return misses / (misses + alarms)


def cost_sensitive_error(
    y: ArrayLike,
    prediction: ArrayLike,
    *,
    cost_fn: float = 1,
    cost_fp: float = 1,
    positive: object = None,
    weights: ArrayLike | None = None,
) -> float:
    r"""The mean cost per row, where a miss costs `cost_fn` and a false alarm `cost_fp`.

    .. math:: E = \frac{FN \cdot c_{FN} + FP \cdot c_{FP}}{N}

    Source: Zhou (2016), section 2.3.4.

    >>> cost_sensitive_error([1, 1, 0, 0], [1, 0, 1, 0], cost_fn=5, cost_fp=1)
    1.5
    """
    cost_fn, cost_fp = _costs(cost_fn, cost_fp)
    matrix = confusion_matrix(y, prediction, positive=positive, weights=weights)
    return float((matrix.fn * cost_fn + matrix.fp * cost_fp) / matrix.counts.sum())


def _costs(cost_fn: float, cost_fp: float) -> tuple[float, float]:
    return checks.number(cost_fn, "cost_fn", low=0), checks.number(cost_fp, "cost_fp", low=0)


def stakes(prevalence: float, cost_fn: float, cost_fp: float) -> tuple[float, float]:
    """The cost per row of missing every positive, and of flagging every negative."""
    prevalence = checks.number(prevalence, "prevalence", low=0, high=1)
    cost_fn, cost_fp = _costs(cost_fn, cost_fp)
    misses, alarms = prevalence * cost_fn, (1 - prevalence) * cost_fp
    if misses + alarms == 0:
        raise ValueError(
            f"No error costs anything at cost_fn={cost_fn:g}, cost_fp={cost_fp:g} and "
            f"prevalence={prevalence:g}; give a positive cost to an error that can occur."
        )
    return misses, alarms
