"""The rule that rounding is no gap: scores that differ only in their last digits are equal."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from . import checks


def resolution(*inputs: object) -> float:
    """The relative gap between two of these values that rounding alone can explain.

    In double precision it allows for a few hundred roundings, as in a mean or in 1 - accuracy;
    in single precision, which has few digits to spare, for about two.
    """
    single = any(np.asarray(values).dtype in (np.float16, np.float32) for values in inputs)
    return 2e-7 if single else 1e-13


def pairs(a: ArrayLike, b: ArrayLike) -> tuple[np.ndarray, np.ndarray, float]:
    """Two checked columns of scores, only to be read, and their `resolution`."""
    checks.same_row_order(a=a, b=b)
    first, second = checks.numbers(a, "a", copy=False), checks.numbers(b, "b", copy=False)
    checks.same_length(a=first, b=second)
    if len(first) < 2:
        raise ValueError("a and b hold one pair, which shows no spread; pass at least two.")
    return first, second, resolution(a, b)


def gaps(a: np.ndarray, b: np.ndarray | float, rounding: float) -> np.ndarray:
    """a - b. A gap within rounding of 0 is 0, and gaps all within rounding are made equal."""
    size = max(a.max(), -a.min(), np.max(b), -np.min(b))
    if size and not 1e-100 < size < 1e100:
        raise ValueError(f"Scores of size {size:g} cannot be squared safely; change their unit.")
    d = a - b
    d[np.abs(d) <= rounding * size] = 0
    return np.full_like(d, d.mean()) if np.ptp(d) <= rounding * size else d


def centred(values: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """Takes the mean off `values`, in place. Equal values become exactly 0."""
    values -= values[0 if weights is None else weights.argmax()]
    values -= np.average(values, weights=weights)
    return values


def first_least(costs: np.ndarray) -> int:
    """The first of the costs that are least, but for rounding."""
    return int(np.argmax(costs <= costs.min() * (1 + 1e-13)))


def ratio(signal: float, noise: float) -> float:
    """signal / noise, where no signal gives 0, and a signal without noise is infinite."""
    if abs(signal) <= 1e-12 * noise:
        return 0.0
    return float(signal / noise) if noise > 1e-12 * abs(signal) else math.copysign(math.inf, signal)


def ranks(values: np.ndarray, slack: np.ndarray) -> np.ndarray:
    """The ranks within each row, from 1 for the least. Ties share the mean of their places.

    Neighbours tie if they differ by no more than the `slack` of either.
    """
    n, k = values.shape
    order = (values.argsort(axis=1) + k * np.arange(n)[:, None]).ravel()
    ordered, slack = values.take(order), slack.take(order)
    starts_run = np.append(True, np.diff(ordered) > np.maximum(slack[1:], slack[:-1]))
    starts_run[::k] = True  # as each row does
    starts = np.flatnonzero(starts_run)
    lengths, ranked = np.diff(starts, append=n * k), np.empty(n * k)
    ranked[order] = np.repeat(starts % k + (lengths + 1) / 2, lengths)
    return ranked.reshape(n, k)


def ranked_gaps(a: np.ndarray, b: np.ndarray, rounding: float) -> tuple[np.ndarray, np.ndarray]:
    """a - b, and the ranks of those gaps' sizes, among which 0.8 - 0.7 and 0.3 - 0.2 tie."""
    d, slack = a - b, rounding * np.maximum(np.abs(a), np.abs(b))
    zero = np.abs(d) <= slack
    d[zero] = slack[zero] = 0
    return d, ranks(np.abs(d)[None], slack[None])[0]
