"""A loss prices one prediction; a risk is the average of a loss."""

from __future__ import annotations

from collections.abc import Callable, Hashable

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from ..metrics._probabilities import with_truth

__all__ = [
    "absolute_loss",
    "empirical_risk",
    "expected_risk",
    "log_loss",
    "squared_loss",
    "structural_risk",
    "zero_one_loss",
]

Loss = Callable[..., ArrayLike]


def zero_one_loss(y: ArrayLike, prediction: ArrayLike) -> np.ndarray:
    r"""1 for each wrong label and 0 for each right one.

    .. math:: L(y, f(x)) = \mathbb I\bigl(y \ne f(x)\bigr)

    As in every loss here, a single value stands for the same prediction in every row.

    Source: Li (2012), section 1.3.2.

    >>> zero_one_loss(["cat", "dog"], ["cat", "cat"])
    array([0., 1.])
    """
    checks.same_row_order(y=y, prediction=prediction)
    y = checks.labels(y, "y")
    y, prediction = checks.label_pair(y, _per_row(prediction, y))
    return (y != prediction).astype(np.float64)


def squared_loss(y: ArrayLike, prediction: ArrayLike) -> np.ndarray:
    r"""Each row's squared error. The constant that minimizes its sum is the mean.

    .. math:: L(y, f(x)) = \bigl(y - f(x)\bigr)^2

    Source: Li (2012), section 1.3.2.

    >>> squared_loss([1, 2, 6], 3)
    array([4., 1., 9.])
    """
    return _residuals(y, prediction) ** 2


def absolute_loss(y: ArrayLike, prediction: ArrayLike) -> np.ndarray:
    r"""Each row's absolute error. The constant that minimizes its sum is the median.

    .. math:: L(y, f(x)) = \bigl|y - f(x)\bigr|

    Source: Li (2012), section 1.3.2.

    >>> absolute_loss([1, 2, 6], 2)
    array([1., 0., 4.])
    """
    return np.abs(_residuals(y, prediction))


def log_loss(
    y: ArrayLike,
    probability: ArrayLike,
    *,
    positive: Hashable = None,
    labels: ArrayLike | None = None,
) -> np.ndarray:
    r"""Minus the natural logarithm of the probability given to each row's true label.

    .. math:: L(y, P(y \mid x)) = -\ln P(y \mid x)

    `probability` is that of the positive class, or a table with a column per class, read as
    `brier_score` reads it. Nothing is clipped: to be certain and wrong costs infinity.

    Source: Li (2012), section 1.3.2.

    >>> log_loss([1, 0, 1], [0.9, 0.9, 0.0]).round(3)
    array([0.105, 2.303,   inf])
    """
    checks.same_row_order(y=y, probability=probability)
    y = checks.labels(y, "y")
    truth, p = with_truth(y, _per_row(probability, y), positive, labels)
    with np.errstate(divide="ignore"):
        if p.ndim == 2:
            log_given = np.log(p[np.arange(len(p)), truth])
        else:
            log_given = np.where(truth, np.log(p), np.log1p(-p))  # log1p(-p) is ln(1 - p)
    return 0.0 - log_given  # a bare minus would print a perfect row as -0.0


def empirical_risk(loss: Loss, y: ArrayLike, prediction: ArrayLike, **options: object) -> float:
    r"""The mean loss over a sample. As in every risk, `options` such as `positive` go to the loss.

    .. math:: R_\text{emp}(f) = \frac1N \sum_{i=1}^N L\bigl(y_i, f(x_i)\bigr)

    Source: Li (2012), section 1.3.2.

    >>> empirical_risk(squared_loss, [1, 2, 3, 6], 3)
    3.5
    """
    return float(_losses(loss, y, prediction, options).mean())


def expected_risk(
    loss: Loss, y: ArrayLike, prediction: ArrayLike, probability: ArrayLike, **options: object
) -> float:
    r"""The mean loss under a known distribution, with one row per possible outcome (x, y).

    .. math:: R_\text{exp}(f) = \sum_{x, y} L\bigl(y, f(x)\bigr)\, P(x, y)

    `probability` holds each outcome's P(x, y), and must add up to 1.

    Source: Li (2012), section 1.3.2.

    >>> expected_risk(zero_one_loss, [0, 1], 1, probability=[0.3, 0.7])
    0.3
    """
    checks.same_row_order(y=y, prediction=prediction, probability=probability)
    losses, p = _losses(loss, y, prediction, options), checks.numbers(probability, "probability")
    checks.number(p.min(), "each probability", low=0)
    checks.same_length(y=losses, probability=p)
    if abs(p.sum() - 1) > 1e-6:
        raise ValueError(f"probability adds up to {p.sum():.7g}, not 1; divide it by its sum.")
    return float(losses[p > 0] @ p[p > 0])  # what cannot happen costs nothing, even at infinity


def structural_risk(
    loss: Loss,
    y: ArrayLike,
    prediction: ArrayLike,
    complexity: float,
    strength: float,
    **options: object,
) -> float:
    r"""The empirical risk plus a penalty: `strength` λ times the model's `complexity` J(f).

    .. math:: R_\text{srm}(f) = R_\text{emp}(f) + \lambda J(f)

    Source: Li (2012), section 1.3.2.

    >>> structural_risk(squared_loss, [1, 2, 3, 6], 3, complexity=5, strength=0.1)
    4.0
    """
    complexity = checks.number(complexity, "complexity", low=0)
    strength = checks.number(strength, "strength", low=0)
    return empirical_risk(loss, y, prediction, **options) + strength * complexity


def _per_row(prediction: ArrayLike, y: np.ndarray) -> ArrayLike:
    if np.isscalar(prediction) or getattr(prediction, "shape", None) == ():
        return np.full(len(y), prediction)
    return prediction


def _residuals(y: ArrayLike, prediction: ArrayLike) -> np.ndarray:
    """y - prediction, row by row."""
    checks.same_row_order(y=y, prediction=prediction)
    y = checks.rows(y, "y")
    return checks.residuals(y, _per_row(prediction, y))


def _losses(
    loss: Loss, y: ArrayLike, prediction: ArrayLike, options: dict[str, object]
) -> np.ndarray:
    checks.function(loss, "loss", "squared_loss")
    checks.same_row_order(y=y, prediction=prediction)
    losses = loss(y, prediction, **options)
    return checks.numbers(losses, "loss(y, prediction)", infinite=True, copy=False)
