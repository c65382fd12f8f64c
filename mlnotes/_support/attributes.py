"""The attributes of a hypothesis space, and examples in terms of them, read and checked."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .asking import quoted

ANY = "*"
MAX_HYPOTHESES = 10**6

Attributes = Mapping[str, int | Iterable[Hashable]] | Iterable[int | Iterable[Hashable]]
Names = tuple[Hashable, ...]
Values = tuple[tuple[Any, ...], ...]


def read_attributes(attributes: Attributes) -> tuple[Names, Values]:
    """Their names, and the values of each."""
    named = checks.named_columns(attributes, "attributes")
    if named is None:
        named = dict(enumerate(_entries(attributes)))
    if not named:
        raise ValueError("attributes is empty; pass the values of at least one attribute.")
    values, size = [], 1
    for name, options in named.items():
        values.append(_options(options, f"attribute {name!r}"))
        size *= len(values[-1]) + 1
        if size + 1 > MAX_HYPOTHESES:
            raise ValueError(
                f"attributes make more than {MAX_HYPOTHESES:,} hypotheses, the most that can be "
                "listed; use fewer attributes or values."
            )
    return tuple(named), tuple(map(tuple, values))


def read_examples(
    X: ArrayLike, y: ArrayLike, positive: Hashable, names: Names, values: Values
) -> list[tuple[np.ndarray, bool]]:
    """Each distinct example as its values' positions. Positives come first: they rule out most."""
    checks.same_row_order(X=X, y=y)
    if np.size(X) == np.size(y) == 0:
        return []
    columns, labels = read_columns(X, names, len(names)), checks.positives(y, positive)
    checks.same_length(X=columns[0], y=labels)
    rows = np.column_stack(list(map(_positions, columns, names, values)))
    return [
        (row, side) for side in (True, False) for row in np.unique(rows[labels == side], axis=0)
    ]


def read_columns(X: Any, names: Names, width: int) -> list[np.ndarray]:
    """The attributes' columns: by name if a data frame has them all, and else by position."""
    if names and hasattr(X, "columns") and set(names) <= set(X.columns):
        return [checks.labels(X[name], "X") for name in names]
    table = np.array(X, dtype=object)
    if table.ndim != 2 or table.shape[1] != width:
        raise ValueError(f"X has shape {table.shape}; pass rows of {width} attribute values.")
    return [checks.labels(column, "X") for column in table.T]


def _entries(attributes: Any) -> Any:
    if isinstance(attributes, str) or not np.iterable(attributes):
        raise ValueError(f"attributes is {attributes!r}; pass a list with an entry per attribute.")
    if not isinstance(attributes, np.ndarray) or attributes.ndim == 1:
        return attributes
    if attributes.shape[1:] == (1,) and attributes.dtype.kind in "iuf":
        return attributes.ravel()
    raise ValueError(
        "attributes is a table, whose rows could be examples or attributes; "
        "for examples in rows, pass list(X.T) or a data frame."
    )


def _options(options: Any, name: str) -> Sequence[Any]:
    if isinstance(options, Real):
        return range(checks.integer(options, name, low=1, high=MAX_HYPOTHESES))
    listed = checks.labels(sorted(options) if isinstance(options, set) else options, name).tolist()
    if ANY in listed:
        raise ValueError(f"{name} has the value '*', which is the wildcard; rename that value.")
    return list(dict.fromkeys(listed))


def _positions(column: np.ndarray, name: Hashable, options: tuple[Any, ...]) -> list[int]:
    position = {value: code for code, value in enumerate(options)}
    try:
        return [position[value] for value in column.tolist()]
    except KeyError as error:
        raise ValueError(
            f"X holds {error}, which is not a value of attribute {name!r}; "
            f"its values are {quoted(options)}."
        ) from None
