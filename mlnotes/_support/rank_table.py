"""From a table of scores to each learner's rank on each data set."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike

from . import checks
from .rounding import ranks, resolution

Table = ArrayLike | Mapping[Any, ArrayLike]


def rank_table(table: Table, higher_is_better: bool) -> tuple[tuple[Hashable, ...], np.ndarray]:
    """The learners' names, and their ranks in each row. 1 is best, and ties share their mean."""
    names, scores, rounding = _read(table)
    if min(scores.shape) < 2:
        raise ValueError(
            f"table has shape {scores.shape}; "
            "pass two or more rows (data sets) and columns (learners)."
        )
    if checks.one_of(higher_is_better, "higher_is_better", (True, False)):
        scores = -scores
    return names, ranks(scores, slack=rounding * np.abs(scores))


def _read(table: Table) -> tuple[tuple[Hashable, ...], np.ndarray, float]:
    given = checks.named_columns(table, "table")
    if given is None:
        scores = checks.matrix(cast("ArrayLike", table), "table")
        return tuple(range(scores.shape[1])), scores, resolution(table)
    columns = {f"table[{n!r}]": checks.numbers(given[n], f"table[{n!r}]") for n in given}
    checks.same_length(**columns)
    scores = checks.matrix(list(columns.values()), "table").T
    return tuple(given), scores, resolution(*given.values())
