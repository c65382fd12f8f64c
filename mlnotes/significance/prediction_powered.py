"""What would people have said, given a judge's scores on many rows and theirs on a few?"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.noise import are_shares, judge_margins
from ..distributions import normal_critical
from ..evaluation.intervals import Interval

__all__ = ["JudgedMean", "prediction_powered"]


@dataclass(frozen=True)
class JudgedMean(Interval):
    """The mean that people would give. `weight` is the trust put in the judge, from 0 to 1."""

    weight: float


def prediction_powered(
    human: ArrayLike,
    judged: ArrayLike,
    unlabelled: ArrayLike,
    *,
    level: float = 0.95,
    method: Literal["guarded", "standard"] = "guarded",
) -> JudgedMean:
    r"""The mean of people's scores, from a few of theirs and many of a judge that may be biased.

    People gave the scores :math:`y` (`human`) to :math:`n` rows, drawn at random. The judge gave
    :math:`f` (`judged`) to those rows, and :math:`\tilde f` (`unlabelled`) to :math:`N` others.
    The labelled rows show how far off the judge is, and that corrects its mean on the rest:

    .. math:: \hat\theta = \lambda \bar{\tilde f} + \overline{y - \lambda f}, \qquad
        \lambda = \frac{\operatorname{cov}(y, f)}{(1 + n / N) \operatorname{var}(f)}

    This weight :math:`\lambda`, kept from 0 to 1, gives the least variance. A useless judge gets
    0, which leaves the people's own mean. The two terms are independent, so their variances add.

    ``method="standard"`` gives the published interval, :math:`\pm z` standard errors. It is too
    narrow when the labelled rows hold few of the judge's mistakes, so the default allows for
    mistakes that they missed, as `compare` does.

    Source: Angelopoulos, Duchi and Zrnic (2023), PPI++: Efficient prediction-powered inference.

    >>> human, judged = [1] * 60 + [0] * 40, [1] * 50 + [0] * 45 + [1] * 5
    >>> prediction_powered(human, judged, [1] * 520 + [0] * 480)
    JudgedMean(estimate=0.5814, low=0.5086, high=0.6545, level=0.95, weight=0.6189)
    """
    level = checks.number(level, "level", low=0, high=1, exclusive=True)
    checks.one_of(method, "method", ("guarded", "standard"))
    y, f = checks.number_columns(human=human, judged=judged)
    rest = checks.numbers(unlabelled, "unlabelled")
    if min(len(y), len(rest)) < 2:
        raise ValueError("human and unlabelled need two rows each, to show how the scores vary.")
    n, N, var_f = len(y), len(rest), np.concatenate([f, rest]).var(ddof=1)
    weight = np.cov(y, f, ddof=0)[0, 1] / ((1 + n / N) * var_f) if var_f else 0
    weight = float(np.clip(weight, 0, 1))  # λ
    d = y - weight * f
    estimate = weight * rest.mean() + d.mean()
    error = math.sqrt(weight**2 * rest.var() / N + d.var() / n)
    below = above = normal_critical((1 - level) / 2) * error
    if method == "guarded":
        below, above = judge_margins(y, d, weight * rest, 1 - level)
    ends = np.array([estimate - below, estimate, estimate + above])
    low, estimate, high = (ends.clip(0, 1) if are_shares(y) else ends).tolist()
    return JudgedMean(estimate, low, high, level, weight)
