"""From an AUC and its variance to the ends of an interval that holds on few rows too."""

import math

from ..distributions import normal_critical
from .special import bisect

AMPLE_ERRORS = 10  # misranked rows of the smaller class at which their own spread is half trusted


def auc_ends(
    auc: float, variance: float, positives: int, negatives: int, level: float
) -> tuple[float, float]:
    """The outermost ends of three intervals, each of which covers where another falls short."""
    z, fewer = normal_critical((1 - level) / 2), min(positives, negatives)

    def low_end(area: float) -> float:
        # A kind of row that makes up less than 1 - seen of a class can be missing from the sample.
        seen = (1 - level) ** (1 / fewer)
        newcombe = _newcombe_low(area, variance, positives, negatives, z)
        return min(_logit_low(area, variance, z), newcombe, seen * area)

    return low_end(auc), 1 - low_end(1 - auc)


def _logit_low(auc: float, variance: float, z: float) -> float:
    """DeLong's interval, taken on the scale of log odds."""
    if not 0 < auc < 1:
        return auc
    odds = auc / (1 - auc) * math.exp(-z * math.sqrt(variance) / (auc * (1 - auc)))
    return odds / (1 + odds)


def _newcombe_low(auc: float, variance: float, m: float, n: float, z: float) -> float:
    """The lowest true AUC that lies within z of its own standard errors of the one observed.

    Newcombe (2006) takes that error from a model of the scores. As misranked rows accumulate,
    we scale it towards the error observed, so that it costs no width on ample data.
    """

    def modelled(area: float) -> float:
        shape = (1 - area) / (2 - area) + area / (1 + area)
        return area * (1 - area) * (1 + ((m + n) / 2 - 1) * shape) / (m * n)

    errors = min(m, n) * min(auc, 1 - auc)
    trust = errors**2 / (errors**2 + AMPLE_ERRORS**2)
    scale = 1 - trust + trust * variance / modelled(auc) if trust else 1
    return bisect(lambda area: (auc - area) ** 2 > z * z * scale * modelled(area), 0, auc)
