"""The one ranking behind every curve and area: sort the scores, and count on the way down."""

from __future__ import annotations

from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from ._counting import cross_count, row_weights


class Rivals(NamedTuple):
    """At each score that some `positives` have, highest first: the negatives around it."""

    positives: np.ndarray
    above: np.ndarray
    tied: np.ndarray
    below: np.ndarray


class Ranking:
    """`fp` and `tp` count the rows flagged, from none, as the threshold falls through `scores`.

    Counts are float64, which holds weights too and cannot overflow as integers do.
    """

    def __init__(self, truth: np.ndarray, scores: np.ndarray, weights: np.ndarray | None = None):
        self.truth, self._order = truth, scores.argsort()[::-1]
        ordered, positives = scores[self._order], truth[self._order]
        self.scores, self._edges, negatives = ordered, _edges(ordered), ~positives
        if weights is not None:
            weights = weights[self._order]
            positives, negatives = positives * weights, negatives * weights
        self.fp, self.tp = _running(negatives), _running(positives)
        if not self._edges.all():  # tied rows are flagged together
            self.scores = ordered[self._edges[:-1]]
            self.fp, self.tp = self.fp[self._edges], self.tp[self._edges]

    def thresholds(self) -> np.ndarray:
        """The scores, after one threshold that flags no row."""
        # Even inf would flag an infinite score, but `score >= nan` is never true.
        nothing = np.nan if self.scores[0] == np.inf else np.inf
        exact = np.float64 if self.scores.dtype.kind == "f" else object
        return np.concatenate([[nothing], self.scores.astype(exact, copy=False)])

    @cached_property
    def steps(self) -> np.ndarray:
        """The places, among `scores`, of those that positives have."""
        return np.flatnonzero(self.tp[1:] != self.tp[:-1])

    def rivals(self) -> Rivals:
        """All that an area needs."""
        above, reached = self.fp[self.steps], self.fp[self.steps + 1]
        positives = np.diff(self.tp[self.steps + 1], prepend=0)
        return Rivals(positives, above, reached - above, self.fp[-1] - reached)

    @cached_property
    def places(self) -> np.ndarray:
        """Per row, the place of its score among `scores`."""
        places = np.empty_like(self._order)
        places[self._order] = self._edges[:-1].cumsum() - 1
        del self._order  # as large as the scores, and of no further use
        return places

    @cached_property
    def _cells(self) -> np.ndarray:
        return 2 * self.places + self.truth

    def flagged_among(self, rows: np.ndarray | slice) -> tuple[np.ndarray, np.ndarray]:
        """FP and TP of some rows, such as a resample, with no further sorting."""
        negatives, positives = cross_count(self._cells[rows], len(self.scores))
        return _running(negatives), _running(positives)

    def coarse(self) -> Ranking:
        """The same with neighbouring scores of one class tied. That changes no resample's AUC."""
        side = np.sign(np.diff(self.tp)) - np.sign(np.diff(self.fp))  # 0 where both classes tie
        runs = np.cumsum(_edges(side)[:-1] | (side == 0))
        return Ranking(self.truth, -runs[self.places])

    @cached_property
    def positive_rows(self) -> np.ndarray:
        """The numbers of the positive rows."""
        return np.flatnonzero(self.truth)

    @cached_property
    def positive_places(self) -> np.ndarray:
        """Their `places`."""
        return self.places.take(self.positive_rows)

    def to_rows(self, of_positives: np.ndarray, at_scores: np.ndarray) -> np.ndarray:
        """Per row: for a positive its own value, and for a negative the value at its score."""
        rows = at_scores.take(self.places)
        rows[self.positive_rows] = of_positives
        return rows

    @cached_property
    def misplaced(self) -> np.ndarray:
        """Per row, the share of the other class that is on the wrong side of it. A tie is half."""
        fp, tp, at = self.fp, self.tp, self.positive_places
        below = 1 - (tp[1:] + tp[:-1]) / (2 * tp[-1])
        return self.to_rows((fp[at] + fp[at + 1]) / (2 * fp[-1]), below)


def rank(
    y: ArrayLike, scores: ArrayLike, positive: object = None, weights: ArrayLike | None = None
) -> Ranking:
    """Check the arguments of a curve, and rank the rows."""
    truth, values = two_classes(y, scores, positive)
    if (weights := row_weights(weights, len(truth), y=y, scores=scores)) is None:
        return Ranking(truth, values)
    kept = weights > 0
    if truth[kept].all() or not truth[kept].any():
        raise ValueError("weights is 0 for one whole class; give both classes some weight.")
    return Ranking(truth[kept], values[kept], weights[kept])


def rivals(
    y: ArrayLike, scores: ArrayLike, positive: object = None, weights: ArrayLike | None = None
) -> Rivals:
    """The ranking's `Rivals`. Without weights, sorting each class apart takes half the time."""
    if weights is not None:
        return rank(y, scores, positive, weights).rivals()
    truth, values = two_classes(y, scores, positive)
    distinct, positives = np.unique(values.compress(truth), return_counts=True)
    negatives = values.compress(~truth)
    negatives.sort()
    below = negatives.searchsorted(distinct)
    shared = np.flatnonzero(negatives.take(below, mode="clip") == distinct)
    tied = np.zeros(len(distinct))
    tied[shared] = negatives.searchsorted(distinct[shared], "right") - below[shared]
    above = len(negatives) - below - tied
    return Rivals(positives[::-1], above[::-1], tied[::-1], below[::-1])


def two_classes(
    y: ArrayLike, scores: ArrayLike, positive: object = None, name: str = "scores"
) -> tuple[np.ndarray, np.ndarray]:
    """Which rows are positive, and the checked scores. Both classes must be present."""
    checks.same_row_order(y=y, **{name: scores})
    truth, values = checks.positives(y, positive), checks.scores(scores, name)
    checks.same_length(y=truth, **{name: values})
    if np.count_nonzero(truth) in (0, len(truth)):
        absent = "negative" if truth[0] else "positive"
        raise ValueError(f"y has one class only, with no {absent} row; pass rows of both classes.")
    return truth, values


def _running(counts: np.ndarray) -> np.ndarray:
    """The sums so far, starting from 0."""
    sums = np.zeros(len(counts) + 1)
    sums[1:] = counts
    return sums.cumsum(out=sums)


def _edges(ordered: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins, and where the last one ends."""
    return np.concatenate([[True], ordered[1:] != ordered[:-1], [True]])
