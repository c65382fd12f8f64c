"""The counting under every metric of labels. The formulas are in the public modules."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks


class ClassCounts(NamedTuple):
    """TP, FP and FN of each label against the rest."""

    labels: np.ndarray
    tp: np.ndarray
    fp: np.ndarray
    fn: np.ndarray


def count_by_class(y: ArrayLike, prediction: ArrayLike, weights: ArrayLike | None) -> ClassCounts:
    """Needs no full confusion matrix, so any number of classes will do."""
    labels, actual, predicted = encode_pair(y, prediction)
    weights = row_weights(weights, len(actual), y=y, prediction=prediction)
    right = actual == predicted
    fn, tp = cross_count(2 * actual + right, len(labels), weights)
    fp, _ = cross_count(2 * predicted + right, len(labels), weights)
    return ClassCounts(labels, tp, fp, fn)


def row_weights(weights: ArrayLike | None, n: int, **columns: object) -> np.ndarray | None:
    """Checked weights for the rows of `columns`, scaled so that their products stay in range."""
    if (checked := checks.weights(weights, n)) is None:
        return None
    checks.same_row_order(**columns, weights=weights)
    return np.ldexp(checked, -np.frexp(checked.max())[1])  # by a power of two, which is exact


def encode_pair(y: ArrayLike, prediction: ArrayLike) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sorted labels of both together, and each row's true and predicted index among them."""
    found, codes = checks.encode(np.concatenate(checks.label_pair(y, prediction)))
    actual, predicted = codes.reshape(2, -1)
    return found, actual, predicted


def cross_count(cells: np.ndarray, size: int, weights: np.ndarray | None = None) -> np.ndarray:
    """From cells 2 * place + flag: the rows at each place without the flag, and those with it."""
    return np.bincount(cells, weights, 2 * size).astype(np.float64, copy=False).reshape(-1, 2).T
