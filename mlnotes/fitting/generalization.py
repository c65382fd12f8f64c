"""How far the true error can lie from the training error, and what it is made of."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.results import Result

__all__ = ["BiasVariance", "bias_variance", "generalization_bound"]


@dataclass(frozen=True)
class BiasVariance(Result):
    """The three parts of the expected squared error, and their `total`.

    >>> bias_variance([[1], [3]], [0]).total
    5.0
    """

    bias2: float
    variance: float
    noise: float
    total: float


def generalization_bound(n: int, hypotheses: int, delta: float) -> float:
    r"""How much the true error can exceed the training error, for a finite class of d hypotheses.

    .. math:: \varepsilon(d, N, \delta) = \sqrt{\frac{\ln d + \ln(1/\delta)}{2N}}

    For a loss in [0, 1] and N independent rows, with probability at least 1 - δ no hypothesis
    has a risk more than ε above its empirical risk. The bound is one-sided; pass δ/2 for both
    sides. A value of 1 or more is true but says nothing.

    Source: Li (2012), section 1.6.2.

    >>> round(generalization_bound(1000, hypotheses=100, delta=0.05), 4)
    0.0616
    """
    n = checks.integer(n, "n", low=1)
    # A class can outgrow a float (2**1024 is every rule on ten bits), but not math.log.
    if type(hypotheses) is not int or hypotheses < 1:
        hypotheses = checks.integer(hypotheses, "hypotheses", low=1)
    delta = checks.number(delta, "delta", low=0, high=1, exclusive=True)
    return math.sqrt((math.log(hypotheses) - math.log(delta)) / (2 * n))


def bias_variance(predictions: ArrayLike, target: ArrayLike, *, noise: float = 0) -> BiasVariance:
    r"""Split the expected squared error into squared bias, variance and noise.

    .. math:: E\bigl[(f_D(x) - y)^2\bigr] = \bigl(\bar f(x) - t(x)\bigr)^2
              + E_D\bigl[(f_D(x) - \bar f(x))^2\bigr] + \sigma^2

    `predictions` has a row for each training set D and a column for each point x; every term is
    averaged over the points. `target` is the noise-free truth t(x), and `noise` is the noise's
    **variance** σ², the square of the standard deviation that `noisy_sine` takes. Given noisy
    targets instead, leave `noise` at 0: the squared bias then includes it.

    Source: Zhou (2016), section 2.5.

    >>> bias_variance([[1, 2], [3, 2]], target=[0, 2], noise=0.25)
    BiasVariance(bias2=2, variance=0.5, noise=0.25, total=2.75)
    """
    fits, truth = checks.matrix(predictions, "predictions"), checks.numbers(target, "target")
    noise = checks.number(noise, "noise", low=0)
    if fits.shape[1] != len(truth):
        raise ValueError(
            f"predictions has {fits.shape[1]} columns and target has {len(truth)} points; "
            "pass a row per training set and a column per point."
        )
    mean_fit = fits.mean(axis=0)
    bias2 = float(np.mean((mean_fit - truth) ** 2))
    variance = float(np.mean((fits - mean_fit) ** 2))
    return BiasVariance(bias2, variance, noise, bias2 + variance + noise)
