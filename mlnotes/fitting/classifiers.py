"""Three small classifiers: a generative one, a discriminative one, and one that only remembers."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks, features, logistic
from .._support.results import Result
from .._support.special import sigmoid

__all__ = ["Classifier", "fit_knn", "fit_logistic", "fit_naive_bayes"]

MAX_CLASSES = 1000
MAX_NEWTON_STEPS = 300  # a row k orders of magnitude from the rest costs about 5k steps


@dataclass(frozen=True)
class Classifier(Result):
    """A fitted classifier: call it on rows for labels. A tie goes to the first of `classes`.

    >>> model = fit_knn([0, 1, 5], ["ant", "bee", "bee"], k=3, positive="bee")
    >>> model([2]).tolist(), model.probability([2]).round(2), model.probabilities([2]).round(2)
    (['bee'], array([0.67]), array([[0.33, 0.67]]))
    """

    classes: np.ndarray
    _positive: Hashable = field(repr=False)
    _names: tuple[Hashable, ...] = field(repr=False)
    _width: int = field(repr=False)

    def __call__(self, X: ArrayLike) -> np.ndarray:
        return self.classes[self.probabilities(X).argmax(axis=1)]

    def probability(self, X: ArrayLike) -> np.ndarray:
        """Each row's probability of the positive class: a score for curves and `log_loss`."""
        positive = self._positive
        if positive is None:
            positive = checks.positive_label(self.classes, None, "The y given to fit")
        return self.probabilities(X) @ (self.classes == positive)

    def probabilities(self, X: ArrayLike) -> np.ndarray:
        """A row for each row of `X`, and a column for each of `classes`."""
        X = features.table(X, self._names)
        if X.shape[1] != self._width:
            raise ValueError(
                f"X has {X.shape[1]} feature(s) and the model was fitted on {self._width}; "
                "pass a table with the same columns, and a single row as [row]."
            )
        support = self._support(X)
        return support / support.sum(axis=1, keepdims=True)

    def _support(self, X: np.ndarray) -> np.ndarray:
        """How much speaks for each class: the probabilities, up to a factor in each row."""
        raise NotImplementedError


def fit_naive_bayes(X: ArrayLike, y: ArrayLike, *, positive: Hashable = None) -> NaiveBayes:
    r"""Gaussian naive Bayes: within each class, the features are independent and normal.

    .. math:: P(c \mid x) \propto P(c) \prod_j N\bigl(x_j;\ \mu_{cj},\ \sigma_{cj}^2\bigr)

    The estimates are those of maximum likelihood. Each variance gets a billionth of its
    feature's squared spread added, so that it is not 0. A constant feature is ignored.

    Source: Zhou (2016), section 7.3.

    >>> model = fit_naive_bayes([[0], [2], [4], [6]], [0, 0, 1, 1])
    >>> model([[1], [5]]).tolist(), model.probability([[3]])
    ([0, 1], array([0.5]))
    """
    X, y, shared = _training_set(X, y, positive)
    members = [X[y == c] for c in range(y.max() + 1)]
    priors = np.array([len(own) / len(X) for own in members])
    means = np.array([own.mean(axis=0) for own in members])
    deviations = np.array([features.deviations(own) for own in members])
    return NaiveBayes(*shared, priors, means, features.above_zero(deviations, X))


@dataclass(frozen=True)
class NaiveBayes(Classifier):
    """Each class's prior, and its features' means and standard deviations."""

    priors: np.ndarray
    means: np.ndarray
    deviations: np.ndarray

    def _support(self, X: np.ndarray) -> np.ndarray:
        used = self.deviations[0] > 0
        X, means, deviations = X[:, used], self.means[:, used], self.deviations[:, used]
        # The joint probability, as ln P(c) plus each feature's ln N(x; mean, deviation²).
        log_joint = np.empty((len(X), len(self.classes)))
        for c, (mean, deviation) in enumerate(zip(means, deviations, strict=True)):
            z = np.clip((X - mean) / deviation, -1e150, 1e150)
            log_bells = -(z**2).sum(axis=1) / 2 - np.log(deviation).sum()
            log_joint[:, c] = np.log(self.priors[c]) + log_bells
        return np.exp(log_joint - log_joint.max(axis=1, keepdims=True))


def fit_logistic(
    X: ArrayLike, y: ArrayLike, *, l2: float | None = None, positive: Hashable = None
) -> Logistic:
    r"""Logistic regression for two classes, fitted by Newton's method.

    .. math:: \min_{w, b}\ \frac1N \sum_{i=1}^N \bigl(\ln(1 + e^{z_i}) - y_i z_i\bigr)
              + \frac{\lambda}{2} \sum_j (s_j w_j)^2, \qquad z_i = w \cdot x_i + b

    :math:`y_i` is 1 for the positive class and 0 for the other, and λ is `l2`. :math:`s_j` is the
    spread of feature j, so that the fit does not depend on units: its standard deviation, but at
    most ten times its typical distance from its median.

    The default penalty is there to keep the weights finite when a line separates the classes.
    It is 0.0001. Where that would raise the mean log loss by over 0.1 or by over 1/N per weight,
    as with nearly collinear features, it is 1e-16. ``l2=0`` is plain maximum likelihood, which
    has no solution for separable classes: the fit then warns, and `converged` is False.

    Source: Zhou (2016), section 3.3.

    >>> fit_logistic([0, 0, 0, 1, 1, 1], [0, 0, 1, 0, 1, 1], l2=0)
    Logistic(classes=[0, 1], weights=[1.386], intercept=-0.6931, converged=True)
    """
    X, codes, shared = _training_set(X, y, positive)
    logistic.require_two_classes(X, shared[0])
    A, in_units_of_X = features.well_scaled(X)  # with a first column of ones, for the intercept
    y, N = _second(*shared[:2])[codes], len(A)

    def newton(l2: float) -> tuple[np.ndarray, bool]:
        w, penalty = np.zeros(A.shape[1]), np.append(0, np.full(A.shape[1] - 1, l2))

        def risk(w: np.ndarray) -> float:
            return logistic.mean_log_loss(A @ w, y) + penalty @ w**2 / 2

        for _ in range(MAX_NEWTON_STEPS):
            z = A @ w
            q, q_other = sigmoid(z), sigmoid(-z)  # the second is 1 - q, with all its digits
            gradient = A.T @ np.where(y, -q_other, q) / N + penalty * w  # that column is q - y
            hessian = (A.T * q * q_other) @ A / N + np.diag(penalty)
            step = -logistic.solve(hessian, gradient)
            if logistic.barely_moves(z, A @ step):
                return w + step, l2 > 0 or not logistic.is_singular(hessian)
            w = w + logistic.halved_until_lower(risk, w, step)
        return w, False

    w, converged, l2 = logistic.with_penalty(newton, l2, A, y)
    return Logistic(*shared, *in_units_of_X(w), converged, l2)


@dataclass(frozen=True)
class Logistic(Classifier):
    """The log-odds of the positive class (or the second) are ``X @ weights + intercept``.

    `l2` is the penalty that the fit used.
    """

    weights: np.ndarray
    intercept: float
    converged: bool
    l2: float = field(repr=False)

    def _support(self, X: np.ndarray) -> np.ndarray:
        z = (X @ self.weights + self.intercept)[:, None]
        return sigmoid(np.where(_second(self.classes, self._positive), z, -z))


def fit_knn(X: ArrayLike, y: ArrayLike, k: int = 5, *, positive: Hashable = None) -> Neighbours:
    r"""Let the `k` nearest training rows vote, by Euclidean distance in the features as given.

    .. math:: P(c \mid x) = \frac1k \sum_{i \in N_k(x)} \mathbb I(y_i = c)

    Rows tied for the last place share its vote, so the order of the rows does not matter.

    Source: Zhou (2016), section 10.1.

    >>> fit_knn([0, 1, 2, 10], [0, 1, 1, 0], k=2).probability([0.4, 1.6])
    array([0.5, 1. ])
    """
    X, y, shared = _training_set(X, y, positive)
    k = checks.integer(k, "k", low=1, high=len(X))
    return Neighbours(*shared, k, X, y, features.typical_size(X))  # training only remembers


@dataclass(frozen=True)
class Neighbours(Classifier):
    """The training rows themselves, of which the nearest `k` vote."""

    k: int
    _rows: np.ndarray = field(repr=False)
    _codes: np.ndarray = field(repr=False)
    _unit: float = field(repr=False)

    def _support(self, X: np.ndarray) -> np.ndarray:
        ballots = np.eye(len(self.classes))[self._codes]  # a 1 for each training row's class
        votes = []
        for distances in features.squared_distances(X / self._unit, self._rows / self._unit):
            kth = np.partition(distances, self.k - 1, axis=1)[:, [self.k - 1]]
            nearer, tied = (distances < kth) @ ballots, (distances == kth) @ ballots
            # The rows at the k-th distance share the places that the nearer ones leave.
            places_left = self.k - nearer.sum(axis=1, keepdims=True)
            votes.append(nearer + places_left * tied / tied.sum(axis=1, keepdims=True))
        return np.concatenate(votes)


def _training_set(
    X: ArrayLike, y: ArrayLike, positive: Hashable
) -> tuple[np.ndarray, np.ndarray, tuple[np.ndarray, Hashable, tuple[Hashable, ...], int]]:
    """The checked rows, their class numbers, and the fields that every `Classifier` has."""
    checks.same_row_order(X=X, y=y)
    names, X = tuple(getattr(X, "columns", ())), features.table(X)
    classes, codes = checks.encode(checks.labels(y, "y"))
    checks.same_length(X=X, y=codes)
    checks.integer(len(classes), "The number of classes in y", low=1, high=MAX_CLASSES)
    if positive is not None and not (np.isscalar(positive) and positive in classes.tolist()):
        positive = checks.positive_label(classes, positive)
    return X, codes, (classes, positive, names, X.shape[1])


def _second(classes: np.ndarray, positive: Hashable) -> np.ndarray:
    return classes == (classes[1] if positive is None else positive)
