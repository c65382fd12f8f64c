"""Two models, right or wrong on the same independent rows: McNemar's test and Tango's interval."""

import math

from .._support.noise import Noise
from .._support.special import bisect
from ..distributions import normal_critical, normal_tail
from .estimates import Gap, Standard, published


def paired_shares(rows: int, only_a: int, only_b: int, alpha: float) -> Gap:
    """The gap in the share of `rows` that are right, where a alone, or b alone, is right on some.

    The interval holds each true gap that Tango's score test keeps. At 0 that test is McNemar's.

    >>> paired_shares(1600, 150, 86, 0.05).standard
    Standard(key='mcnemar', low=0.02136, high=0.059, pvalue=3.099e-05)
    """
    z, gap, differ = normal_critical(alpha / 2), (only_a - only_b) / rows, only_a + only_b
    low, high = _low_end(rows, only_a, only_b, z), 0.0 - _low_end(rows, only_b, only_a, z)
    statistic = (only_a - only_b) / math.sqrt(max(differ, 1))
    standard = Standard("mcnemar", low, high, 2 * normal_tail(abs(statistic)))
    noise = Noise(math.sqrt(max(differ / rows - gap * gap, 0) / rows), max(rows - 1, 1))
    return published(gap, statistic, standard, noise, alpha)


def _low_end(n: int, only_a: int, only_b: int, z: float) -> float:
    def too_far(gap: float) -> bool:
        # The likeliest chance that b alone is right, given this true gap, solves a quadratic.
        slope = (2 * n - only_a + only_b) * gap - only_a - only_b
        root = math.sqrt(max(slope**2 + 8 * n * only_b * gap * (1 - gap), 0))
        variance = n * ((root - slope) / (2 * n) + gap * (1 - gap))
        return (only_a - only_b - n * gap) ** 2 > z * z * variance

    return bisect(too_far, -1, (only_a - only_b) / n)
