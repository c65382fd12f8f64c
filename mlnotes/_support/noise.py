"""How far chance can move an estimate, with a guard for what a small sample fails to show."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..distributions import t_critical, t_tail

MANY_ERRORS = 14  # groups with an error; with as many, the guard has shrunk to nothing


class Noise(NamedTuple):
    """The parts of a standard error. With `rows` and `df` alone it gives Student's interval."""

    rows: float  # the standard error that comes of which rows were drawn
    df: float
    others: tuple[tuple[float, float], ...] = ()  # independent sources: (standard error, df)
    lean: float = 0.0  # Σu³ / Σu² of the rows' moves: the side and length of their long tail
    reach: float = 0.0  # how far one more group would move the value, if it went all wrong
    errors: float = 0.0  # how many groups hold an error, a mild one counting as a fraction

    @property
    def guarded(self) -> float:
        """The rows' standard error, with two imaginary groups that fail entirely.

        No resampling can see a failure that the sample missed. So, as Agresti and Coull add
        imaginary rows, we add imaginary groups. They shrink as real errors accumulate.
        """
        guard = self.reach * max(0, 1 - self.errors / MANY_ERRORS)
        return math.hypot(self.rows, guard, guard)

    @property
    def error(self) -> float:
        """The whole standard error."""
        return math.hypot(self.guarded, *(error for error, _ in self.others))

    @property
    def degrees(self) -> float:
        """Welch and Satterthwaite's degrees of freedom for a sum of variances."""
        if not self.others or not self.error:
            return self.df
        parts = (self.guarded, self.df), *self.others
        return 1 / sum((error / self.error) ** 4 / df for error, df in parts)

    @property
    def skew(self) -> float:
        """By how many standard errors the variance grows per step upwards."""
        return self.lean / self.error * (self.rows / self.error) ** 2 if self.error else 0.0

    def margin(self, alpha: float, side: int) -> float:
        """How far the interval runs above (`side` 1) or below (-1) the estimate.

        It is t standard errors, and more on the side of a long tail. As in Wilson's interval, the
        variance is the one at the end itself: m² = t² (1 + skew · m), in standard errors.
        """
        t = t_critical(alpha / 2, self.degrees)
        half = t * t * max(side * self.skew, 0) / 2
        return self.error * (half + math.hypot(t, half))

    def test(self, estimate: float) -> tuple[float, float]:
        """The t at which the interval just reaches 0, and its p-value: `margin`, undone."""
        if not estimate:
            return 0.0, 1.0
        if not self.error:  # the chance that every gap has the same sign
            return math.copysign(math.inf, estimate), 0.5**self.df
        m = estimate / self.error
        t = m / math.sqrt(1 + max(-self.skew * m, 0))
        return t, min(2 * t_tail(abs(t), self.degrees), 1.0)


def jackknife(moves: np.ndarray) -> tuple[float, float, float]:
    """The standard error, the lean and the largest of the `moves` that leaving out a group makes.

    >>> [round(part, 4) for part in jackknife(np.array([-1.0, -1.0, 2.0]))]
    [2.0, 1.0, 2.0]
    """
    centred = moves - moves.mean()
    largest = float(max(centred.max(), -centred.min()))
    if not largest:
        return 0.0, 0.0, 0.0
    centred /= largest  # so that no cube overflows
    squares, count = float(centred @ centred), len(moves)
    cubes = float(np.einsum("i,i,i", centred, centred, centred))
    return largest * math.sqrt((count - 1) / count * squares), largest * cubes / squares, largest


def are_shares(scores: np.ndarray) -> bool:
    """Whether all lie from 0 to 1."""
    return bool(scores.min() >= 0 and scores.max() <= 1)


def judge_margins(
    y: np.ndarray, d: np.ndarray, rest: np.ndarray, alpha: float
) -> tuple[float, float]:
    """How far the mean of `rest`, corrected by that of the gaps `d` from `y`, may be off each way.

    The guard's imaginary rows are those on which the judge is wrong by the whole scale.
    """
    n, scale = len(y), 1.0 if are_shares(y) else float(np.ptp(y))
    if not scale:
        raise ValueError("human holds one value only, which shows nothing of how scores vary.")
    error, lean, _ = jackknife(d / (n - 1))
    mistakes = float(np.abs(d - np.median(d)).sum()) / scale
    of_rest = float(rest.std(ddof=1)) / math.sqrt(len(rest)), len(rest) - 1
    noise = Noise(error, n - 1, (of_rest,), lean, scale / n, mistakes)
    return noise.margin(alpha, -1), noise.margin(alpha, 1)
