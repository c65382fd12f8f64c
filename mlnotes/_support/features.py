"""A table of features, read and rescaled so that its units and far rows cannot spoil a fit."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from typing import Any

import numpy as np

from . import checks

MAX_SPARSE_CELLS = 10**8

Line = tuple[np.ndarray, float]  # weights and intercept


def table(X: Any, names: tuple[Hashable, ...] = ()) -> np.ndarray:
    """A dense table, with a data frame's columns in the order of `names`. One may come flat."""
    if names and tuple(getattr(X, "columns", names)) != names:
        if set(X.columns) != set(names):
            raise ValueError(f"X has other columns than at the fit; pass {list(names)}.")
        X = X[list(names)]
    if hasattr(X, "toarray"):
        cells = math.prod(np.shape(X))
        checks.integer(cells, "The number of cells in a sparse X", low=0, high=MAX_SPARSE_CELLS)
        X = X.toarray()
    rows = checks.rows(X, "X")
    return checks.matrix(rows[:, None] if rows.ndim == 1 else rows, "X")


def standardize(X: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Columns of median 0 and spread 1 (or all 0), with the centre and scale that undo it.

    The spread is the standard deviation, capped so that a few far rows cannot flatten the rest.
    """
    n, columns = len(X), np.array(X.T, order="C")
    centre = np.sort(columns)[:, n // 2]
    columns -= centre[:, None]
    distances = np.sort(np.abs(columns))
    off_centre = np.count_nonzero(distances, axis=1)
    typical = distances[np.arange(len(columns)), n - 1 - off_centre // 2]
    cap = 10 * typical + 1e-50 * distances[:, -1]
    scale = np.where(off_centre, np.minimum(deviations(columns.T), cap), 1)
    return (columns / scale[:, None]).T, centre, scale


def deviations(X: np.ndarray) -> np.ndarray:
    """As ``X.std(axis=0)``, in units whose squares can neither overflow nor vanish."""
    unit = np.ldexp(0.5, np.frexp(np.abs(X).max(axis=0))[1])
    return unit * (X / unit).std(axis=0)


def above_zero(deviations: np.ndarray, X: np.ndarray) -> np.ndarray:
    """Each variance gains a billionth of its feature's squared spread. A constant one gets 0."""
    z, _, scale = standardize(X)
    return np.hypot(deviations, math.sqrt(1e-9) * scale) * z.any(axis=0)


def typical_size(X: np.ndarray) -> float:
    """A power of two near the widest spread. Dividing by it is exact, and keeps squares finite."""
    z, _, scale = standardize(X)
    return float(np.ldexp(0.5, np.frexp((scale * z.any(axis=0)).max())[1]))


def squared_distances(new: np.ndarray, old: np.ndarray) -> Iterator[np.ndarray]:
    """From each new row (down) to each old row (across), a block of new rows at a time."""
    columns, block = np.array(old.T, order="C"), 2**16 // len(old) + 1
    for first in range(0, len(new), block):
        pairs = zip(new[first : first + block].T, columns, strict=True)
        with np.errstate(over="ignore"):  # an infinite distance still ranks last
            distances: Any = sum(np.subtract.outer(a, b) ** 2 for a, b in pairs)
        yield distances


def well_scaled(X: np.ndarray) -> tuple[np.ndarray, Callable[[np.ndarray], Line]]:
    """A column of ones and the standardized features, and the way back from weights on those.

    The features are turned to their principal axes. That leaves an L2 penalty as it is, separates
    nearly collinear features, and leaves no more unknowns than rows.
    """
    z, centre, scale = standardize(X)
    varies = z.any(axis=0)
    axes = np.linalg.svd(z if len(z) < z.shape[1] else z.T @ z, full_matrices=False)[2]
    rounding = 1e-13 * np.abs(axes) @ (varies * (1 + np.abs(centre) / scale))
    axes = axes[np.abs(axes @ z.T).max(axis=1) > rounding]

    def in_units_of_X(w: np.ndarray) -> Line:
        weights = w[1:] @ axes * varies / scale
        return weights, float(w[0] - weights @ centre)

    return np.vstack([np.ones(len(z)), axes @ z.T]).T, in_units_of_X
