"""From a measure's moves to its interval: the standard method's, and ours, which only widens it.

Leave out one group of rows at a time, and see how far the measure moves. The spread of those moves
is its standard error, and for two models the spread of the differences between them is the gap's.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._support.auc_ends import auc_ends
from .._support.noise import Noise, jackknife
from ..distributions import normal_tail, t_critical
from ..evaluation.proportion import proportion_interval
from .estimates import FEWEST, Estimate, Gap, Standard, published
from .moves import Measured
from .samples import Sample
from .tango import paired_shares

ROUNDING = 1e-13  # two values that agree to this share are the same
USUAL_MEMORY = 0.7  # the autocorrelation for which the rule of 0.4 n^(2/3) cosines was chosen
NORMAL = 1e10  # degrees of freedom at which t is the normal distribution
NOTICEABLE = 0.02  # a step that makes up less of an interval's width is not named


@dataclass(frozen=True)
class Intervals:
    """Makes the intervals for one `sample`: ours, or with `standard` the published ones alone."""

    sample: Sample
    alpha: float
    standard: bool

    def estimate(self, model: Measured) -> Estimate:
        """The interval for one model's measure."""
        key, level, value = self._method(model), 1 - self.alpha, model.value
        if reason := self._reason(model):
            return Estimate(value, *model.limits, level, math.nan, reason, key)
        if model.trials and key in ("mcnemar", "jackknife"):
            exact = proportion_interval(round(value * model.trials), model.trials, level=level)
            error = math.sqrt(value * (1 - value) / model.trials)
            return Estimate(value, exact.low, exact.high, level, error, None, "clopper_pearson")
        plain, noise, _ = self._noises(key, model.moves, model)
        noise = noise._replace(reach=model.reach, errors=model.errors)
        if self.standard:
            low, high = self._standard_ends(key, value, model.moves, plain, model.limits)
            return Estimate(value, low, high, level, plain.error, None, key)
        if model.resampled and not noise.error:
            return Estimate(value, *model.limits, level, math.nan, "constant", key)
        if key == "delong":
            low, high = auc_ends(value, plain.error**2, *self.sample.totals, level)
            return Estimate(value, low, high, level, noise.error, None, "auc_interval")
        low, high = ends([value, value + model.shift], noise, self.alpha, model.limits)
        return Estimate(value, low, high, level, noise.error, None, "guarded")

    def gap(self, a: Measured, b: Measured) -> Gap:
        """The interval and p-value for `a` minus `b`, measured on the same rows."""
        key, most = self._method(a, b), a.limits[1] - a.limits[0]
        difference, limits, reason = a.value - b.value, (-most, most), self._reason(a, b)
        if self._no_method(a, b):
            return self._withheld(difference, most, reason, Standard(key, -most, most, 1.0))
        if key == "mcnemar":
            only_a, only_b = (int(np.count_nonzero(x.sums > y.sums)) for x, y in ((a, b), (b, a)))
            gap = paired_shares(a.trials, only_a, only_b, self.alpha)
            return self._withheld(difference, most, reason, gap.standard) if reason else gap
        if abs(difference) <= ROUNDING * max(abs(a.value), a.reach * a.size):
            difference = 0.0
        moves = a.moves - b.moves
        plain, noise, largest = self._noises(key, moves, a, b)
        statistic, p = plain.test(difference)
        if key == "bootstrap":  # past the last resample, Student's tail stands in
            crossed = np.mean((difference + moves) * np.sign(difference) <= 0)
            p = min(2 * float(crossed), 1.0) or min(p, 1 / len(moves))
        elif key == "delong":  # with no spread at all, the bound that `delong_test` gives
            tail = normal_tail(abs(statistic)) if plain.error else (1 + abs(difference)) ** -a.size
            p = min(2 * tail, 1.0)
        low, high = self._standard_ends(key, difference, moves, plain, limits)
        if not plain.error and difference and p >= self.alpha:
            low, high = limits
        standard = Standard(key, low, high, p)
        if self.standard:
            return published(difference, statistic, standard, plain, self.alpha)
        reach = max(a.reach, b.reach)
        if largest > ROUNDING * reach:
            reach = min(reach, a.cap * largest)
        disagreements = float(np.count_nonzero(a.sums != b.sums))
        noise = noise._replace(reach=reach, errors=min(a.errors, b.errors, disagreements))
        if reason or (a.resampled and not noise.error):
            return self._withheld(difference, most, reason or "constant", standard)
        values = [difference, difference + a.shift - b.shift]
        nearest = min(max(0.0, min(values)), max(values))  # of all that lies between them, to 0
        (low, high), (t, p) = ends(values, noise, self.alpha, limits), noise.test(nearest)
        # A bootstrap's percentiles can reach further than its standard error does.
        interval = difference, min(low, standard.low), max(high, standard.high), 1 - self.alpha
        p = max(p, standard.pvalue)
        steps = self._steps(difference, nearest, plain, noise)
        return Gap(*interval, noise.error, None, "guarded", t, p, p, standard, steps, noise)

    def _method(self, *models: Measured) -> str:
        """The published method for this kind of study."""
        groups = self.sample.groups
        if any(model.runs for model in models):
            return "runs"
        if models[0].resampled or groups.codes is None:
            return models[0].standard
        return "time" if groups.in_time else "grouped"

    def _no_method(self, *models: Measured) -> str | None:
        """Why not even the standard method has an answer."""
        if not all(math.isfinite(model.value) for model in models):
            return "not_finite"
        usable = (model.size > 1 and math.isfinite(model.moves.sum()) for model in models)
        return None if all(usable) else "too_few"

    def _reason(self, *models: Measured) -> str | None:
        """Why the interval is withheld."""
        if (reason := self._no_method(*models)) or self.standard:
            return reason
        few = "too_few" if min(model.size for model in models) < FEWEST else None
        return next((model.withheld for model in models if model.withheld), few)

    def _withheld(self, difference: float, most: float, reason: Any, standard: Standard) -> Gap:
        interval = difference, -most, most, 1 - self.alpha
        return Gap(*interval, math.nan, reason, standard.key, 0.0, 1.0, 1.0, standard)

    def _noises(self, key: str, moves: np.ndarray, *models: Measured) -> tuple[Noise, Noise, float]:
        """The noise as the standard method has it; ours, before the guard; the largest move."""
        groups, (error, lean, largest) = self.sample.groups, jackknife(moves)
        runs = tuple(part for model in models for part in model.runs)
        plain = Noise(error, len(moves) - 1, runs)
        noise = Noise(error, min(model.size for model in models) - 1, runs, lean)
        if models[0].resampled:  # the moves are then the resamples' own distances from the value
            units = groups.cosines + 1 if groups.in_time else len(groups.sizes)
            plain = Noise(error / math.sqrt(len(moves) - 1), units - 1, runs)
            error, df = plain.rows * math.sqrt(units / (units - 1)), min(noise.df, units - 1)
            return plain, Noise(error, df, runs, lean), largest
        if groups.in_time:
            # The longer the memory, the fewer waves are slow enough to show all of it.
            memory = _curvature(max(autocorrelation(moves), USUAL_MEMORY)) / _curvature(
                USUAL_MEMORY
            )
            waves = cosine_waves(moves, groups.cosines)
            slowest = waves[: max(int(len(waves) / memory ** (1 / 3)), 1)]
            error, slow = (math.hypot(*w) / math.sqrt(len(w)) for w in (waves, slowest))
            df = min(noise.df, len(slowest))
            return Noise(error, len(waves), runs), Noise(max(error, slow), df, runs, lean), largest
        if key == "delong":
            squares, classes = moves * moves, (self.sample.positives, self.sample.negatives)
            variance = sum(squares @ part.sizes * (1 - 1 / part.rows) for part in classes)
            plain = Noise(math.sqrt(variance) if largest > ROUNDING / 100 else 0.0, NORMAL)
        return plain, noise, largest

    def _standard_ends(
        self, key: str, value: float, moves: np.ndarray, plain: Noise, limits: tuple[float, float]
    ) -> tuple[float, float]:
        if key != "bootstrap":
            return ends([value], plain, self.alpha, limits)
        low, high = np.quantile(value + moves, [self.alpha / 2, 1 - self.alpha / 2]).tolist()
        return low, high

    def _steps(self, gap: float, nearest: float, plain: Noise, noise: Noise) -> tuple[str, ...]:
        """Each of our steps that widens the interval on the side of 0, the most first."""
        if not noise.error:
            return ()
        unguarded = noise._replace(reach=0, lean=0).margin(self.alpha, 0)
        guarded = t_critical(self.alpha / 2, noise.degrees) * noise.error
        margin = noise.margin(self.alpha, -1 if gap > 0 else 1)
        widths = {
            "long_memory" if self.sample.groups.in_time else "few_groups": (
                plain.margin(self.alpha, 0),
                unguarded,
            ),
            "few_errors": (unguarded, guarded),
            "long_side": (guarded, margin),
            "bias": (margin, margin + abs(gap - nearest)),
        }
        added = {step: after - before for step, (before, after) in widths.items()}
        named = (step for step in added if added[step] > NOTICEABLE * margin)
        return tuple(sorted(named, key=lambda step: -added[step]))


def ends(
    values: list[float], noise: Noise, alpha: float, limits: tuple[float, float]
) -> tuple[float, float]:
    """The interval around all of `values`, within `limits`."""
    low, high = min(values) - noise.margin(alpha, -1), max(values) + noise.margin(alpha, 1)
    return max(low, limits[0]), min(high, limits[1])


def cosine_waves(moves: np.ndarray, count: int) -> np.ndarray:
    """√2 Σ u_t cos(π j (t + ½) / n) for j from 1 to `count`. Each has the variance of Σ u_t."""
    n, j = len(moves), np.arange(1, count + 1)
    return math.sqrt(2) * (np.fft.rfft(moves, 2 * n)[j] * np.exp(-0.5j * np.pi * j / n)).real


def autocorrelation(values: np.ndarray) -> float:
    """How alike neighbours are: the correlation of each value with the next."""
    centred = values - values.mean()
    centred /= max(centred.max(), -centred.min()) or 1
    return float(centred[1:] @ centred[:-1] / (centred @ centred or 1))


def _curvature(correlation: float) -> float:
    """How fast a series with this autocorrelation loses variance as the waves quicken."""
    return correlation / (1 - correlation) ** 2
