"""Judge predicted amounts: squared and absolute errors, and the share of variance explained."""

from __future__ import annotations

import math
import warnings

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.rounding import centred
from ._counting import row_weights

__all__ = ["mean_absolute_error", "mean_squared_error", "r_squared", "root_mean_squared_error"]


def mean_squared_error(
    y: ArrayLike, prediction: ArrayLike, *, weights: ArrayLike | None = None
) -> float:
    r"""The mean squared difference between predicted and true values.

    .. math:: \mathrm{MSE} = \frac{1}{N} \sum_{i=1}^N (\hat y_i - y_i)^2

    Source: Zhou (2016), section 2.3.

    >>> mean_squared_error([1, 2], [2, 5])
    5.0
    """
    return _mean_square(*_errors(y, prediction, weights))


def root_mean_squared_error(
    y: ArrayLike, prediction: ArrayLike, *, weights: ArrayLike | None = None
) -> float:
    r"""The square root of the mean squared error, which is in the units of `y` again.

    .. math:: \mathrm{RMSE} = \sqrt{\frac{1}{N} \sum_{i=1}^N (\hat y_i - y_i)^2}

    Source: the definition of scikit-learn's ``root_mean_squared_error``.

    >>> root_mean_squared_error([0, 0], [1, 7])
    5.0
    """
    return math.sqrt(mean_squared_error(y, prediction, weights=weights))


def mean_absolute_error(
    y: ArrayLike, prediction: ArrayLike, *, weights: ArrayLike | None = None
) -> float:
    r"""How far a prediction is from the truth, on average. An outlier moves it less than the RMSE.

    .. math:: \mathrm{MAE} = \frac{1}{N} \sum_{i=1}^N |\hat y_i - y_i|

    Source: the definition of scikit-learn's ``mean_absolute_error``.

    >>> mean_absolute_error([0, 0], [1, 7])
    4.0
    """
    errors, weights = _errors(y, prediction, weights)
    return float(np.average(np.abs(errors, out=errors), weights=weights))


def r_squared(y: ArrayLike, prediction: ArrayLike, *, weights: ArrayLike | None = None) -> float:
    r"""The share of squared error that a model saves over always predicting the mean of `y`.

    .. math:: R^2 = 1 - \frac{\sum_i (\hat y_i - y_i)^2}{\sum_i (\bar y - y_i)^2}

    It is 1 for perfect predictions, 0 for the mean and negative for anything worse. If `y` does
    not vary there is nothing to save, and the result is NaN, with a warning.

    Source: the definition of scikit-learn's ``r2_score``.

    >>> r_squared([1, 3, 5], [2, 3, 4])
    0.75
    """
    model_error = mean_squared_error(y, prediction, weights=weights)
    y = checks.numbers(y, "y")
    weights = row_weights(weights, len(y))
    baseline_error = _mean_square(centred(y, weights), weights)  # of always predicting the mean
    if baseline_error == 0:
        message = "R² is NaN, because y does not vary; use mean_squared_error, or more rows."
        warnings.warn(message, RuntimeWarning, stacklevel=2)
        return math.nan
    return 1 - model_error / baseline_error


def _errors(
    y: ArrayLike, prediction: ArrayLike, weights: ArrayLike | None
) -> tuple[np.ndarray, np.ndarray | None]:
    """Each row's ``y - prediction``, and its weight."""
    errors = checks.residuals(y, prediction)
    return errors, row_weights(weights, len(errors), y=y, prediction=prediction)


def _mean_square(values: np.ndarray, weights: np.ndarray | None) -> float:
    if weights is None:
        return float(values @ values) / len(values)
    return float(np.average(values**2, weights=weights))
