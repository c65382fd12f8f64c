"""What a threshold costs on rows that did not choose it, and how to write it briefly."""

from __future__ import annotations

import math
from dataclasses import replace
from decimal import ROUND_FLOOR, Decimal

import numpy as np

from .._support.categories import Categories
from .._support.rounding import first_least
from ..evaluation.folds import shuffle_within
from ..metrics._ranked import Ranking
from ..metrics.costs import stakes
from .estimates import FEWEST
from .moves import Measured, by_class
from .samples import Prediction, Sample

FOLDS = 10
LARGE_SHARE = 0.1  # of all rows, for one group
ROWS_DEALT = 20_000  # a smaller sample is dealt up to ten times, so that no lucky deal decides


def in_use(run: Prediction) -> float:
    """The threshold that was given, or else the highest of those that are cheapest on all rows."""
    if "labels" in run.gives:
        return 1.0 if run.says_yes_or_no or run.threshold is None else run.threshold
    fp, tp, (missed, alarmed) = run.ranked.fp, run.ranked.tp, run.sample.costs.stakes
    costs = (tp[-1] - tp) / tp[-1] * missed + fp / fp[-1] * alarmed
    if best := first_least(costs):
        return run.ranked.scores.item(best - 1)
    return math.nan if run.ranked.scores[0] == math.inf else math.inf  # flags no row


def row_costs(run: Prediction) -> np.ndarray:
    """What each row costs at the threshold in use."""
    y, costs = run.sample.y, run.sample.costs
    return ((run.values >= in_use(run)) != y) * np.where(y, costs.cost_fn, costs.cost_fp)


def cost(run: Prediction) -> Measured:
    """The cost per row; if a threshold has to be chosen, on rows that did not choose it."""
    sample, losses = run.sample, row_costs(run)
    costs, groups = sample.costs, sample.groups
    measured = by_class((losses > 0) * 1.0, sample, costs.stakes)
    if not costs.given:  # the sample's own prevalence is uncertain too
        limits = 0.0, max(costs.cost_fn, costs.cost_fp)
        measured = replace(measured, moves=groups.moves(groups.sum(losses)), limits=limits)
    return measured if "labels" in run.gives else _held_out(measured, run.ranked, sample)


def _held_out(tuned: Measured, ranked: Ranking, sample: Sample) -> Measured:
    """The cost of choosing a threshold, where the one that all rows choose has the cost `tuned`.

    That flatters the model, and the cross-validated cost carries the jitter of the folds'
    thresholds. The interval is drawn around both.
    """
    costs, groups = sample.costs, sample.groups
    miss, alarm = (stake / total for stake, total in zip(costs.stakes, sample.totals, strict=True))
    value = float(np.mean([_cross_validate(ranked, folds, miss, alarm) for folds in deal(sample)]))
    moves = tuned.moves.copy()
    if tuned.size >= FEWEST:
        # A large group pulls the threshold its way, so leaving it out must choose another.
        for large in np.flatnonzero(groups.sizes > LARGE_SHARE * groups.rows):
            others = groups.to_rows(np.arange(len(moves)) != large)
            moves[large] = tuned.value - _least_cost(ranked, sample, others)
    return replace(tuned, value=value, moves=moves, shift=tuned.value - value)


def _least_cost(ranked: Ranking, sample: Sample, kept: np.ndarray) -> float:
    """The cost per row on the `kept` rows, at the threshold that is cheapest for them."""
    (fp, tp), costs = ranked.flagged_among(kept), sample.costs
    prevalence = costs.prevalence if costs.given else tp[-1] / (tp[-1] + fp[-1])
    miss, alarm = stakes(prevalence, costs.cost_fn, costs.cost_fp)
    return float((miss * (1 - tp / tp[-1]) + alarm * fp / fp[-1]).min())


def deal(sample: Sample) -> list[np.ndarray]:
    """Each row's fold, in each of several deals. Groups stay whole, and positives are spread."""
    rng = np.random.default_rng(sample.seed)
    kinds = (sample.positives.sizes > 0).astype(np.intp)
    strata = Categories(np.arange(2), kinds, np.bincount(kinds, minlength=2))
    in_turn = np.arange(len(kinds)) % FOLDS
    repeats = min(10, max(1, ROWS_DEALT // sample.groups.rows))
    return [sample.groups.to_rows(shuffle_within(in_turn, strata, rng)) for _ in range(repeats)]


def _cross_validate(ranked: Ranking, folds: np.ndarray, miss: float, alarm: float) -> float:
    """What the folds cost, each at the threshold that is cheapest on all the others."""
    # Only a positive's score can be the best threshold. Step 0 flags nothing.
    is_step = np.diff(ranked.tp) > 0
    first_step = np.cumsum(is_step) + ~is_step
    steps = int(is_step.sum()) + 2
    cells = ranked.to_rows(steps + first_step[ranked.positive_places], first_step)
    cells += 2 * steps * folds
    counts = np.bincount(cells, minlength=FOLDS * 2 * steps).reshape(FOLDS, 2, steps)
    flagged = counts.cumsum(axis=2, out=counts)
    all_fp, all_tp = flagged.sum(axis=0)
    total = 0.0
    for fp, tp in flagged:
        training = (all_fp - fp) * alarm - (all_tp - tp) * miss
        best = np.argmax(training <= training.min() + 1e-9 * min(miss, alarm))  # the highest
        total += fp[best] * alarm + (tp[-1] - tp[best]) * miss
    return total


def shortest(threshold: float, below: float) -> float:
    """The number with the fewest digits that is above `below` and at most `threshold`.

    >>> shortest(0.43781, 0.4129), shortest(0.5, 0.49)
    (0.43, 0.5)
    """
    if isinstance(threshold, int) or not math.isfinite(threshold):
        return threshold
    if below < 0 <= threshold:
        return 0.0
    exact = Decimal(repr(threshold))
    units = (Decimal(1).scaleb(exact.adjusted() - digits) for digits in range(17))
    cuts = (float(exact.quantize(unit, ROUND_FLOOR)) for unit in units)
    return next(cut for cut in cuts if cut > below)
