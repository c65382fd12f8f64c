"""What a split is asked for, the rows that it divides, and the splits that a caller brings."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .categories import Categories, categories, require_whole
from .progress import with_progress

Pair = tuple[ArrayLike, ArrayLike]

MAX_ROWS = 10**9  # counted over all repeats


def read_request(
    n: int, repeats: int, stratify: ArrayLike | None, groups: ArrayLike | None, parts: int
) -> tuple[int, int, Categories | None, Categories | None]:
    """The arguments that all splits share, checked."""
    if np.ndim(n):
        raise ValueError("n is the number of rows, not the rows themselves; pass len(y).")
    n = checks.integer(n, "n", low=2, high=MAX_ROWS)
    repeats = checks.integer(repeats, "repeats", low=1, high=min(MAX_ROWS // n, 10**6))
    checks.same_row_order(stratify=stratify, groups=groups)
    classes = categories(stratify, "stratify", n)
    grouping = categories(groups, "groups", n)
    units, unit = (len(grouping.sizes), "group(s)") if grouping else (n, "rows")
    if units < parts:
        raise ValueError(
            f"{units} {unit} cannot fill {parts} parts; "
            "a split needs at least two, and k folds need at least k."
        )
    return n, repeats, classes, grouping


def read_test_size(n: int, test_size: float) -> int:
    """The number of test rows."""
    share = checks.number(test_size, "test_size", low=0, exclusive=True)
    if share < 1:
        # Rounding must not add a row: 0.07 * 100 is 7.000000000000001.
        size = math.ceil(float(str(test_size)) * n * (1 - 1e-14))
    else:
        # As a float, 1.0 is the share that means every row.
        everything = share == 1 and not isinstance(test_size, int | np.integer)
        size = n if everything else checks.integer(test_size, "test_size above 1", low=1)
    if size >= n:
        raise ValueError(
            f"test_size={test_size} leaves none of {n} rows to train on; "
            f"pass a smaller share (below 1), or an integer from 1 to {n - 1}."
        )
    return size


class Data:
    """The checked `X` and `y` of a cross-validation, with the rows' `weights` and groups."""

    def __init__(self, X: Any, y: Any, groups: Any, weights: Any) -> None:
        checks.same_row_order(X=X, y=y, groups=groups, weights=weights)
        self.X, self.y = _table(X), y if getattr(y, "shape", ()) else checks.rows(y, "y")
        n = self.X.shape[0]
        checks.same_length(X=range(n), y=range(np.shape(self.y)[0]))
        self._groups, self._grouping = groups, categories(groups, "groups", n)
        self.weights = checks.weights(weights, n)

    def pairs(self, splits: Any, progress: bool) -> Iterator[list[np.ndarray]]:
        """The row numbers of each split's two sides, checked."""
        for pair in with_progress(*_pairs(splits, self.X, self.y, self._groups), progress):
            yield _row_numbers(pair, self.X.shape[0], self._grouping)

    def columns(self, names: Iterable[str]) -> dict[str, np.ndarray]:
        """The weights and the groups, if they were given and are among the `names`."""
        groups = self._grouping.names[self._grouping.codes] if self._grouping else None
        given = {"weights": self.weights, "groups": groups}
        return {name: column for name in names if (column := given.get(name)) is not None}


def take(data: Any, rows: np.ndarray, columns: np.ndarray | None = None) -> Any:
    """Some rows by position and, of a table with a column for each row, some columns."""
    chosen = getattr(data, "iloc", data)[rows]
    if columns is None:
        return chosen
    if data.shape != (data.shape[0],) * 2:
        raise ValueError(f"X has shape {data.shape}; a precomputed kernel must be square.")
    return getattr(chosen, "iloc", chosen)[:, columns]


def _table(X: Any) -> Any:
    """Rows that can be taken by number, and otherwise as they came: `fit` says what it accepts."""
    if getattr(X, "shape", ()):
        return X.tocsr() if hasattr(X, "tocsr") else X
    if isinstance(X, str | bytes | Mapping | set) or not np.iterable(X):
        raise ValueError(f"X is of type {type(X).__name__}; pass a list or array of rows.")
    rows = list(X)
    if not rows or isinstance(rows[0], Number):
        return checks.rows(rows, "X")
    # As objects, since an array of text would pad every document to the longest.
    nested = all(isinstance(row, list | tuple | np.ndarray) for row in rows)
    if nested and len({len(row) for row in rows}) == 1:
        text = any(isinstance(cell, str) for row in rows for cell in row)
        return np.array(rows, object if text else None)
    return np.fromiter(rows, object)


def _pairs(splits: Any, X: object, y: object, groups: object) -> tuple[Iterable[Pair], int]:
    """The (train, test) pairs, and how many there are."""
    if hasattr(splits, "get_n_splits"):
        extra = () if groups is None else (groups,)
        found, total = splits.split(X, y, *extra), splits.get_n_splits(X, y, *extra)
    elif isinstance(splits, Iterable):
        total = len(found := list(splits))
    else:
        raise ValueError(f"splits is {splits!r}; pass pairs of rows, such as kfold(len(y), 10).")
    if not total:
        raise ValueError("splits is empty; pass at least one (train, test) pair.")
    return found, total


def _row_numbers(pair: Pair, n: int, groups: Categories | None) -> list[np.ndarray]:
    """Refuse a split that would leak, or pick other rows than it seems to."""
    sides = [np.asarray(side) for side in pair] if np.iterable(pair) else []
    if len(sides) != 2 or any(side.ndim != 1 for side in sides):
        raise ValueError("splits must be a list of (train, test) pairs; put a lone pair in a list.")
    sides = [side.nonzero()[0] if side.dtype == bool and len(side) == n else side for side in sides]
    for side in sides:
        if not (side.size and side.dtype.kind in "iu" and 0 <= side.min() <= side.max() < n):
            raise ValueError(f"Each side of a split must list row numbers from 0 to {n - 1}.")
    trained = np.zeros(n, bool)
    trained[sides[0]] = True
    if trained[sides[1]].any():
        raise ValueError("A split tests on rows that it trains on; keep the two sides apart.")
    if groups:
        require_whole(groups, *sides)
    return sides
