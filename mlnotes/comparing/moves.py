"""A measure's value, and how far leaving out each group moves it. Nothing is resampled."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .estimates import FEW_ROWS, FEWEST
from .groups import Groups
from .samples import Prediction, Sample

UNIT, POSITIVE, ANY = (0.0, 1.0), (0.0, math.inf), (-math.inf, math.inf)
SURPRISE = math.log(20)  # the log loss of a confident mistake: 5% for what happened


@dataclass(frozen=True)
class Measured:
    """One measure of one model, with what an interval needs to know about it."""

    value: float
    moves: np.ndarray  # per group: the value, minus the value without that group
    sums: np.ndarray  # per group: its rows' losses or scores; two models may agree on these
    size: float  # the number of equal groups that these groups are worth
    errors: float  # how many groups hold an error, a mild one counting as a fraction
    reach: float  # how far one more group would move the value, if the model failed on all of it
    limits: tuple[float, float]  # the least and the most that the measure can be
    standard: str = "jackknife"  # the published method for a gap on independent rows
    cap: float = math.inf  # the most that `reach` counts in a gap, in its largest real moves
    trials: int = 0  # if the value is the share of some rows that are right: how many rows
    shift: float = 0.0  # if the value is biased, the interval is drawn around value + shift too
    runs: tuple[tuple[float, float], ...] = ()  # the standard error of a mean of runs, and its df
    withheld: str | None = None  # why no interval of ours can be trusted

    @property
    def resampled(self) -> bool:
        """Whether `moves` holds, in place of the groups', how far each resample moved the value."""
        return self.standard == "bootstrap"


def over_runs(runs: list[Measured]) -> Measured:
    """The mean of several training runs, which is uncertain by row and by run."""
    if len(runs) == 1:
        return runs[0]
    values = np.array([run.value for run in runs])
    means: dict[str, Any] = {
        name: sum(getattr(run, name) for run in runs) / len(runs)
        for name in ("value", "moves", "sums", "errors", "reach", "shift")
    }
    return replace(
        runs[0],
        **means,
        size=min(run.size for run in runs),
        runs=((float(values.std(ddof=1)) / math.sqrt(len(runs)), len(runs) - 1),),
        withheld=next((run.withheld for run in runs if run.withheld), None),
    )


def mean(
    values: np.ndarray,
    groups: Groups,
    limits: tuple[float, float],
    span: tuple[float, float] | None = None,
) -> Measured:
    """The mean of a value per row. `span` is a row's best and worst, if `limits` has no end."""
    sums, (low, high) = groups.sum(values), span or limits
    errors = errors_or_successes(sums - low * groups.sizes if low else sums, high - low, groups)
    value, reach = float(sums.sum() / groups.rows), (high - low) / max(groups.worth, 1)
    moves, cap = groups.moves(sums), _cap(groups)
    return Measured(value, moves, sums, groups.worth, errors, reach, limits, "paired_t", cap)


def share(right: np.ndarray, groups: Groups, among: np.ndarray | None = None) -> Measured:
    """The share of rows that are `right`, `among` some or all."""
    if among is not None:
        right, groups = right & among, groups.among(among)
    measured = mean(right.astype(np.float64), groups, UNIT)
    return replace(measured, standard="mcnemar", cap=math.inf, trials=groups.rows)


def mean_loss(losses: np.ndarray, groups: Groups, worst: float = 0) -> Measured:
    """The mean of a loss that has no upper limit. The worst seen stands in for one."""
    return mean(losses, groups, POSITIVE, (0, max(worst, losses.max())))


def by_class(losses: np.ndarray, sample: Sample, weights: tuple[float, float]) -> Measured:
    """The weighted sum of the positives' mean loss and the negatives', for losses from 0 to 1."""
    groups, positives, negatives = sample.groups, sample.positives, sample.negatives
    of_positives = losses * sample.y
    of_negatives, of_positives = groups.sum(losses - of_positives), groups.sum(of_positives)
    of_positives *= weights[0]
    of_negatives *= weights[1]
    moves = positives.moves(of_positives)
    moves += negatives.moves(of_negatives)
    shares = np.divide(of_positives, positives.rows, out=of_positives)
    shares += np.divide(of_negatives, negatives.rows, out=of_negatives)
    value, whole = float(shares.sum()), sum(weights)
    worst = max(weights[0] / positives.rows, weights[1] / negatives.rows)
    errors = min(count_errors(shares, worst, groups), (whole - value) / worst)
    reach = max(weights[0] / positives.worth, weights[1] / negatives.worth)
    return Measured(value, moves, groups.sum(losses), sample.worth, errors, reach, (0.0, whole))


def wrong(run: Prediction) -> np.ndarray:
    """Per row, 1 for the wrong class and 0 for the right one."""
    return (run.said != run.sample.y).astype(np.float64)


def misplaced(run: Prediction) -> np.ndarray:
    """Per row, the share of the other class that is on the wrong side of it."""
    return run.ranked.misplaced


def surprise(run: Prediction) -> np.ndarray:
    """Per row, minus the logarithm of the probability that it gave to what happened."""
    p, y = run.values, run.sample.y
    # |p - 0| is the probability of a positive, and |p - 1| that of a negative.
    return 0.0 - np.log(np.abs(p - ~y) if p.ndim == 1 else p[np.arange(len(y)), y])


def squared_error(run: Prediction) -> np.ndarray:
    """Per row; for a table of probabilities, summed over the classes."""
    p, y = run.values, run.sample.y
    if p.ndim == 1:
        return (p - y) ** 2
    return np.maximum(np.einsum("ij,ij->i", p, p) - 2 * p[np.arange(len(y)), y] + 1, 0)


def absolute_error(run: Prediction) -> np.ndarray:
    """Per row."""
    return np.abs(run.values - run.sample.y)


def own_score(run: Prediction) -> np.ndarray:
    """Per row, the score that came with it."""
    return run.values


def accuracy(run: Prediction) -> Measured:
    """The share of all rows that get their class."""
    return share(run.said == run.sample.y, run.sample.groups)


def recall(run: Prediction) -> Measured:
    """The share of the positives that are flagged."""
    return share(run.said, run.sample.groups, among=run.sample.y)


def specificity(run: Prediction) -> Measured:
    """The share of the negatives that are not flagged."""
    return share(~run.said, run.sample.groups, among=~run.sample.y)


def precision(run: Prediction) -> Measured:
    """The share of the flagged rows that are positive. Two models flag different rows."""
    measured = share(run.sample.y, run.sample.groups, among=run.said)
    return replace(measured, sums=run.sample.groups.sum(wrong(run)), standard="jackknife")


def auc(run: Prediction) -> Measured:
    """One minus either class's mean misplacement."""
    both = by_class(misplaced(run), run.sample, (1, 1))
    # Summing over both classes counts a row's errors twice, but a group once.
    errors = both.errors / 2 if run.sample.groups.codes is None else both.errors
    value, moves = run.auc, np.negative(both.moves, out=both.moves)
    found = {"value": value, "moves": moves, "errors": errors, "limits": UNIT}
    return replace(both, **found, standard="delong", cap=_cap(run.sample.groups))


def average_precision(run: Prediction) -> Measured:
    """Leaving out a row changes the precision of every positive that scores no higher."""
    ranked, groups, of_class = run.ranked, run.sample.groups, run.sample.positives
    positives, above, tied, _ = ranked.rivals()
    tp, total = positives.cumsum(), ranked.tp[-1]
    flagged = tp + above + tied
    precision = tp / flagged
    value = float(positives @ precision / total)
    # With one row fewer, a precision gains `rise` if that was a negative, or else loses `fall`.
    others = np.maximum(flagged - 1, 1)
    rise, fall = precision / others, (1 - precision) / others
    rises, falls = (np.cumsum((positives * change)[::-1])[::-1] for change in (rise, fall))
    spans = np.diff(ranked.steps, prepend=-1, append=len(ranked.scores) - 1)
    step = np.arange(len(spans)).repeat(spans).take(ranked.positive_places)  # of each positive
    of_positives = (precision - value + falls - fall).take(step) / max(total - 1, 1)
    moves = ranked.to_rows(of_positives, np.append(-rises / total, 0).repeat(spans))
    losses = 1 - precision.take(step)
    if groups.codes is not None:  # a group's rows add up, and leave fewer behind than one row does
        moves = groups.sum(moves) * (total - 1) / of_class.others
        losses = np.bincount(groups.codes[ranked.positive_rows], losses, len(moves))
    errors, reach = errors_or_successes(losses, 1, of_class), 1 / of_class.worth
    return Measured(value, moves, losses, run.sample.worth, errors, reach, UNIT, cap=_cap(groups))


def log_loss(run: Prediction) -> Measured:
    """The mean surprise."""
    return _of_probabilities(mean_loss(surprise(run), run.sample.groups, SURPRISE), run.sample)


def brier(run: Prediction) -> Measured:
    """The mean squared error, which can reach 2 in a table of probabilities."""
    measured = mean(squared_error(run), run.sample.groups, (0.0, float(run.values.ndim)))
    return _of_probabilities(measured, run.sample)


def mae(run: Prediction) -> Measured:
    """The mean absolute error."""
    return mean_loss(absolute_error(run), run.sample.groups)


def rmse(run: Prediction) -> Measured:
    """The root of the mean squared error."""
    squared = _mean_square(run)
    value = math.sqrt(squared.value)
    return replace(
        squared,
        value=value,
        moves=value - np.sqrt(np.maximum(squared.value - squared.moves, 0)),
        reach=math.sqrt(squared.value + squared.reach) - value,
    )


def r2(run: Prediction) -> Measured:
    """One minus the mean squared error over the variance of y."""
    y, groups = run.sample.y, run.sample.groups
    squared, centred = _mean_square(run), y - y.mean()
    variance = mean_loss(centred**2, groups)
    shift = groups.moves(groups.sum(centred))  # leaving a group out moves y's mean too
    without = 1 - (squared.value - squared.moves) / (variance.value - variance.moves - shift**2)
    value = 1 - squared.value / variance.value if np.ptp(y) and variance.value else math.nan
    reach = float(np.divide(squared.reach, variance.value))
    return replace(squared, value=value, moves=value - without, reach=reach, limits=(-math.inf, 1))


def score(run: Prediction) -> Measured:
    """The mean score. The least and the most that any model scored stand in for a scale's ends."""
    groups, (low, high) = run.sample.groups, run.sample.span
    if run.sample.right_or_wrong:
        return share(run.values == 1, groups)
    measured = mean(run.values, groups, UNIT if low >= 0 and high <= 1 else ANY, (low, high))
    return replace(measured, withheld="constant" if low == high else None)


def count_errors(losses: np.ndarray, worst: float, groups: Groups) -> float:
    """How many groups hold errors, given each one's `losses` and one row's `worst`.

    A group of n rows counts in full once it has lost √n rows' worth, and before that in part.
    """
    if not worst:
        return 0.0
    if groups.codes is None:
        return float(losses.sum() / worst)
    return float(np.minimum(losses / worst / np.sqrt(np.maximum(groups.sizes, 1)), 1).sum())


def errors_or_successes(losses: np.ndarray, worst: float, groups: Groups) -> float:
    """Whichever are fewer: a shortage of either needs the guard."""
    errors = count_errors(losses, worst, groups)
    if groups.codes is None:
        return min(errors, groups.rows - errors)
    return min(errors, count_errors(worst * groups.sizes - losses, worst, groups))


def _cap(groups: Groups) -> float:
    """Where errors come in all sizes, the real moves show how large a missed one could be.

    Two models tend to fail on the same rows, so that is far less for their gap than for either.
    """
    return 1.0 if groups.codes is None else 2.0


def _of_probabilities(measured: Measured, sample: Sample) -> Measured:
    """The rarer of two classes holds the large losses, so it needs rows enough to show them."""
    if sample.task != "binary" or (rarer := min(sample.totals)) >= FEW_ROWS:
        return measured
    return replace(measured, cap=math.inf, withheld="too_few" if rarer < FEWEST else None)


def _mean_square(run: Prediction) -> Measured:
    """Squares have a long tail, so an imaginary group holds one 2.5 times the worst seen."""
    squares, groups = squared_error(run), run.sample.groups
    measured = mean_loss(squares, groups, squares.max() * (1 + 1.5 * groups.worth / groups.rows))
    return replace(measured, standard="jackknife", cap=1.5)
