"""Judge scores at every threshold at once: the ROC and precision-recall curves."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .._support.results import Result
from ._ranked import Ranking, rank, rivals

__all__ = [
    "PrCurve",
    "RocCurve",
    "average_precision",
    "break_even_point",
    "pr_curve",
    "roc_auc",
    "roc_curve",
]


@dataclass(frozen=True)
class RocCurve(Result):
    """Points from (0, 0) to (1, 1); point i flags the rows with ``score >= thresholds[i]``.

    The first threshold flags no row: it is infinity, or NaN if some score is itself infinity.
    `fp` and `tp` are the counts behind the rates (with weights, in proportion to them).

    >>> roc_curve([0, 1], [0.2, 0.7])
    RocCurve(fpr=[0, 0, 1], tpr=[0, 1, 1], thresholds=[inf, 0.7, 0.2], auc=1)
    """

    fpr: np.ndarray
    tpr: np.ndarray
    thresholds: np.ndarray
    auc: float
    fp: np.ndarray = field(repr=False)
    tp: np.ndarray = field(repr=False)

    def hull(self) -> RocCurve:
        """The corners of the upper convex hull: no other point is ever cheaper than all of them.

        Source: Provost and Fawcett (2001), "Robust classification for imprecise environments".

        >>> hull = roc_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).hull()
        >>> hull.thresholds.tolist(), hull.auc
        ([inf, 0.8, 0.35, 0.1], 0.875)
        """
        corners = upper_hull(self.fp, self.tp)
        fp, tp, thresholds = self.fp[corners], self.tp[corners], self.thresholds[corners]
        return RocCurve(self.fpr[corners], self.tpr[corners], thresholds, area(fp, tp), fp, tp)


@dataclass(frozen=True)
class PrCurve(Result):
    """One point per distinct score, highest first. No point is made up for recall 0.

    >>> pr_curve([0, 1], [0.2, 0.7])
    PrCurve(precision=[1, 0.5], recall=[1, 1], thresholds=[0.7, 0.2], average_precision=1)
    """

    precision: np.ndarray
    recall: np.ndarray
    thresholds: np.ndarray
    average_precision: float


def roc_curve(
    y: ArrayLike, scores: ArrayLike, *, positive: object = None, weights: ArrayLike | None = None
) -> RocCurve:
    r"""The true against the false positive rate, as the threshold falls through every score.

    .. math:: \mathrm{TPR} = \frac{TP}{TP + FN}, \qquad \mathrm{FPR} = \frac{FP}{FP + TN}

    Source: Fawcett (2006), "An introduction to ROC analysis".

    >>> curve = roc_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    >>> curve.fpr.tolist(), curve.tpr.tolist()
    ([0.0, 0.0, 0.5, 0.5, 1.0], [0.0, 0.5, 0.5, 1.0, 1.0])
    """
    return roc_from(rank(y, scores, positive, weights))


def roc_from(ranking: Ranking) -> RocCurve:
    """The ROC curve of rows that are already ranked."""
    fp, tp = ranking.fp, ranking.tp
    negatives, positives = fp[-1], tp[-1]  # the lowest threshold flags every row
    return RocCurve(fp / negatives, tp / positives, ranking.thresholds(), area(fp, tp), fp, tp)


def roc_auc(
    y: ArrayLike, scores: ArrayLike, *, positive: object = None, weights: ArrayLike | None = None
) -> float:
    r"""The area under the ROC curve: how often a positive row outscores a negative one.

    .. math:: \mathrm{AUC} = \frac{1}{N^+ N^-} \sum_{i \in D^+} \sum_{j \in D^-}
        \left( \mathbb{1}[s_i > s_j] + \tfrac12 \mathbb{1}[s_i = s_j] \right)

    Source: Fawcett (2006), "An introduction to ROC analysis".

    >>> roc_auc(["well", "well", "ill", "ill"], [0.1, 0.4, 0.35, 0.8], positive="ill")
    0.75
    """
    # For the positives at each score: how many negatives score above, the same, and below.
    positives, above, tied, below = rivals(y, scores, positive, weights)
    right_pairs = np.sum(positives * (below + tied / 2))
    wrong_pairs = np.sum(positives * (above + tied / 2))
    return float(right_pairs / (right_pairs + wrong_pairs))


def pr_curve(
    y: ArrayLike, scores: ArrayLike, *, positive: object = None, weights: ArrayLike | None = None
) -> PrCurve:
    r"""Precision against recall, as the threshold falls through every score.

    .. math:: P = \frac{TP}{TP + FP}, \qquad R = \frac{TP}{TP + FN}

    Source: Zhou (2016), section 2.3.2.

    >>> pr_curve([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).precision.round(2).tolist()
    [1.0, 0.5, 0.67, 0.5]
    """
    return pr_from(rank(y, scores, positive, weights))


def pr_from(ranking: Ranking) -> PrCurve:
    """The precision-recall curve of rows that are already ranked."""
    fp, tp = ranking.fp[1:], ranking.tp[1:]
    precision, recall = tp / (tp + fp), tp / tp[-1]
    mean_precision = float(np.average(precision, weights=np.diff(ranking.tp)))
    return PrCurve(precision, recall, ranking.thresholds()[1:], mean_precision)


def average_precision(
    y: ArrayLike, scores: ArrayLike, *, positive: object = None, weights: ArrayLike | None = None
) -> float:
    r"""The mean precision at the positive rows: the area under the P-R curve drawn as steps.

    .. math:: \mathrm{AP} = \sum_k (R_k - R_{k-1}) P_k

    Here k runs over the distinct scores, so tied rows are flagged together.

    Source: the definition of scikit-learn's ``average_precision_score``.

    >>> round(average_precision([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]), 4)
    0.8333
    """
    positives, above, tied, _ = rivals(y, scores, positive, weights)
    tp, fp = positives.cumsum(), above + tied  # with the threshold at each positive's own score
    return float(np.average(tp / (tp + fp), weights=positives))


def break_even_point(
    y: ArrayLike, scores: ArrayLike, *, positive: object = None, weights: ArrayLike | None = None
) -> float:
    r"""Precision where it equals recall: when as many rows are flagged as are positive.

    .. math:: \mathrm{BEP} = \frac{TP}{N^+} \quad \text{where} \quad TP + FP = N^+

    If that cut falls among tied rows, this is the mean over all ways to break the tie.

    Source: Zhou (2016), section 2.3.2.

    >>> break_even_point([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8])
    0.5
    """
    ranking = rank(y, scores, positive, weights)
    fp, tp = ranking.fp, ranking.tp
    positives = tp[-1]
    return float(np.interp(positives, tp + fp, tp) / positives)


def area(fp: np.ndarray, tp: np.ndarray) -> float:
    """The area under the ROC curve through these counts, by trapezoids."""
    widths, heights = fp[1:] - fp[:-1], (tp[1:] + tp[:-1]) / 2
    under, over = widths @ heights, widths @ (tp[-1] - heights)
    return float(under / (under + over))


def upper_hull(x: np.ndarray, y: np.ndarray) -> list[int]:
    """The indices of the hull's corners, for points that only ever move right and up."""
    keep = np.flatnonzero(np.concatenate([[True], y[1:-1] > y[:-2], [True]]))
    # A corner turns clockwise. Drop the other points in bulk, for as long as that pays.
    while len(keep) > 50:
        dx, dy = np.diff(x[keep]), np.diff(y[keep])
        turns = np.concatenate([[True], dy[:-1] * dx[1:] > dy[1:] * dx[:-1], [True]])
        keep = keep.compress(turns)
        if turns.mean() > 0.9:
            break
    # Andrew's monotone chain finishes the job.
    chain: list[tuple[float, float, int]] = []
    for cx, cy, index in zip(x[keep].tolist(), y[keep].tolist(), keep.tolist(), strict=True):
        while len(chain) > 1:
            (ax, ay, _), (bx, by, _) = chain[-2:]
            if (by - ay) * (cx - bx) > (cy - by) * (bx - ax):
                break
            chain.pop()
        chain.append((cx, cy, index))
    return [index for _, _, index in chain]
