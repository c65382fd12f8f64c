"""Score a learner on rows that it has not seen."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import ArrayLike

from .._support.splitting import Data, Pair, take
from ._scoring import Scorer, learner, parameters, takes_kernel

__all__ = ["cross_validate"]


class Estimator(Protocol):
    """A learner in scikit-learn's manner."""

    def fit(self, X: Any, y: Any, /) -> object: ...


class Splitter(Protocol):
    """A source of (train, test) pairs in scikit-learn's manner."""

    def split(self, X: Any, y: Any, groups: Any, /) -> Iterator[Pair]: ...

    def get_n_splits(self, X: Any, y: Any, groups: Any, /) -> int: ...


def cross_validate(
    fit: Callable[..., object] | Estimator,
    X: ArrayLike,
    y: ArrayLike,
    splits: Iterable[Pair] | Splitter,
    metric: Callable[..., ArrayLike],
    *,
    groups: ArrayLike | None = None,
    weights: ArrayLike | None = None,
    predict: Literal["labels", "scores", "probabilities", "model"] | None = None,
    progress: bool = False,
    **options: object,
) -> np.ndarray:
    r"""Fit on each split's training rows, and score the predictions for its test rows.

    .. math:: s_j = \text{metric}\bigl(y_{T_j},\ \hat f_{S_j}(X_{T_j})\bigr)

    ``fit(X, y)`` returns a model, or a function that predicts. `fit` may also be a scikit-learn
    estimator, of which each split fits a fresh copy. `X` may be an array, a data frame, a sparse
    matrix or a list of documents; rows are taken by position.

    A measure of scores from mlnotes or scikit-learn, such as `roc_auc` or `log_loss`, gets the
    scores of the `positive` class, and their other measures get labels. A loss is averaged. For a
    metric of your own, where the model gives both, say which with `predict`. Other `options` go
    to the metric. A scikit-learn scorer, which is any function of (estimator, X, y), gets the
    model itself.

    `groups` goes to the splitter, and a split that divides a group is refused. The test rows'
    `weights` go to the metric. A `fit` function with a parameter named `weights` or `groups` gets
    those of its training rows; an estimator is fitted without them. `progress` shows a counter.

    Source: Zhou (2016), section 2.2.2.

    >>> from mlnotes import fit_polynomial, leave_one_out, mean_squared_error
    >>> def fit_mean(x, y):
    ...     return fit_polynomial(x, y, 0)
    >>> cross_validate(fit_mean, [0, 1, 2], [0, 2, 6], leave_one_out(3), mean_squared_error)
    array([16.,  1., 25.])
    """
    learn = learner(fit)
    data = Data(X, y, groups, options.pop("sample_weight", None) if weights is None else weights)
    for_fit = data.columns(parameters(learn))
    metric_on = Scorer(metric, data, predict, options, fit_weighs="weights" in for_fit)

    scores = []
    for train, test in data.pairs(splits, progress):
        columns = train if takes_kernel(fit) else None
        extras = {name: column[train] for name, column in for_fit.items()}
        model = learn(take(data.X, train, columns), take(data.y, train), **extras)
        scores.append(metric_on(model, take(data.X, test, columns), test))
    metric_on.finish()
    return np.array(scores)
