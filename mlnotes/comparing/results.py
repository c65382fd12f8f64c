"""Compare methods by a table of results: a row for each data set, training run or fold."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.asking import UnclearInput
from .._support.naming import DESIGN_HEADINGS, SUMMARY, is_one_of
from .._support.noise import Noise
from ..significance.many_learners import friedman_test, nemenyi_test
from ..significance.wilcoxon import wilcoxon_test
from . import inputs, options
from .comparison import Frame
from .estimates import Estimate, Gap, Standard, Standings, best_first, published, with_holm
from .intervals import ROUNDING, ends
from .measures import SCORE
from .moves import ANY
from .report.result import Comparison

__all__ = ["compare_results"]

METHODS = {"datasets": "wilcoxon", "seeds": "welch", "folds": "corrected_t"}
MOST_DATASETS = 2000  # the interval looks at every pair of them
ROW_NAMES = f"{DESIGN_HEADINGS} split"


def compare_results(
    table: Mapping[Any, ArrayLike] | Frame,
    *,
    rows: str | None = None,
    test_share: float | None = None,
    higher_is_better: bool = True,
    reference: Hashable | None = None,
    margin: float | None = None,
    method: str = "standard",
    alpha: float = 0.05,
) -> Comparison:
    """Compare methods by their final scores, given a column for each and what the `rows` are.

    - ``"datasets"``: Wilcoxon's signed-rank test. The gap is Hodges and Lehmann's, the one that
      goes with that test, and the methods are ordered by these gaps, not by their means.
    - ``"seeds"``: Welch's t-test on training runs, which need not be equally many. It speaks of
      the one test set that they were scored on.
    - ``"folds"``: the corrected t-test on splits of one data set, each of which tests on a
      `test_share` of its rows.

    The measure is ``"score"``. These published methods decide alone, whatever `method` is.

    >>> table = {"ours": [81, 92, 77, 68, 88, 95, 73], "theirs": [78, 90, 71, 67, 84, 90, 66]}
    >>> report = compare_results(table, rows="datasets")
    >>> report.outcome, report.difference("score", "ours", "theirs").pvalue
    ('better', 0.015625)
    """
    if rows not in list(METHODS):
        raise UnclearInput("comparing.rows", "rows", METHODS)
    checks.one_of(method, "method", options.METHODS)
    alpha, higher = options.read_alpha(alpha), options.read_direction(higher_is_better, SCORE)
    scores, overlap, key = _columns(table, rows), _overlap(test_share, rows), METHODS[str(rows)]
    count = max(map(len, scores.values()))
    estimates = {name: _mean(values, overlap, alpha) for name, values in scores.items()}
    gaps = {
        (a, b): _gap(key, scores[a], scores[b], overlap, alpha) for a, b in combinations(scores, 2)
    }
    standings = Standings(higher, estimates, with_holm(gaps), best_first(estimates, higher))
    gate = options.read_gate(reference, margin, scores)
    options.check_margin(gate.get("margin"), higher, np.concatenate(list(scores.values())))
    ranks: dict[str, Any] = {}
    if rows == "datasets" and gaps:
        standings = replace(standings, order=_by_wins(standings))
        for name, test in (("friedman", friedman_test), ("nemenyi", nemenyi_test)):
            ranks[name] = test(scores, higher_is_better=higher, alpha=alpha)
    return Comparison(
        task="results",
        measure=SCORE,
        alpha=alpha,
        unit=str(rows),
        rows=count,
        groups=None,
        effective_groups=count,
        standings={SCORE: standings},
        models=dict.fromkeys(scores),
        runs={name: len(values) if rows == "seeds" else 1 for name, values in scores.items()},
        test_share=test_share,
        **gate,
        **ranks,
    )


def _columns(table: object, rows: object) -> dict[Hashable, np.ndarray]:
    columns = checks.named_columns(table, "table")
    if columns is None:
        raise ValueError("table must be a data frame or a dict, with a column for each method.")
    inputs.check_model_count(len(columns))
    for label in getattr(table, "index", ()):
        if isinstance(label, str) and SUMMARY.fullmatch(label.strip()):
            raise ValueError(f"The row {label!r} of table sums up the others; drop it.")
    for name in (name for name in columns if is_one_of(str(name), ROW_NAMES)):
        raise ValueError(
            f"The column {name!r} of table names the rows, and would count as a method; "
            "drop it, or make it the index."
        )
    named = {f"table[{name!r}]": column for name, column in columns.items()}
    scores = {name: checks.numbers(column, name) for name, column in named.items()}
    if rows != "seeds":
        checks.same_row_order(**named)
        checks.same_length(**scores)
    if (count := min(map(len, scores.values()))) < 2:
        raise UnclearInput("comparing.one_result")
    if rows == "datasets" and count > MOST_DATASETS:
        raise UnclearInput("comparing.datasets", "rows", count=count, most=MOST_DATASETS)
    return dict(zip(columns, scores.values(), strict=True))


def _overlap(test_share: Any, rows: object) -> float:
    """Nadeau and Bengio's term for the training rows that folds share: test rows over those."""
    if rows != "folds":
        if test_share is not None:
            raise UnclearInput("comparing.share_alone", "test_share")
        return 0.0
    try:
        share = checks.number(test_share, "test_share", low=0, high=1, exclusive=True)
    except ValueError:
        raise UnclearInput("comparing.test_share", "test_share") from None
    return share / (1 - share)


def _noise(values: np.ndarray, overlap: float = 0) -> Noise:
    return Noise(float(values.std(ddof=1)) * math.sqrt(1 / len(values) + overlap), len(values) - 1)


def _mean(values: np.ndarray, overlap: float, alpha: float) -> Estimate:
    mean, noise = float(values.mean()), _noise(values, overlap)
    method = "corrected_t" if overlap else "paired_t"
    return Estimate(mean, *ends([mean], noise, alpha, ANY), 1 - alpha, noise.error, None, method)


def _gap(key: str, a: np.ndarray, b: np.ndarray, overlap: float, alpha: float) -> Gap:
    if key == "wilcoxon":
        return _signed_ranks(a, b, alpha)
    noise = (
        _noise(a)._replace(others=(_noise(b)[:2],)) if key == "welch" else _noise(a - b, overlap)
    )
    gap, rounding = float(a.mean() - b.mean()), ROUNDING * np.abs(a).max()
    if noise.error <= rounding:
        noise = Noise(0, min(len(a), len(b)) - 1)
    t, p = noise.test(gap := gap if abs(gap) > rounding else 0.0)
    low, high = ends([gap], noise, alpha, ANY) if noise.error or not gap or p < alpha else ANY
    merged = Noise(noise.error, noise.degrees)  # more rows would shrink both methods' noise
    found = published(gap, t, Standard(key, low, high, p), merged, alpha)
    return found if math.isfinite(high - low) else replace(found, withheld="constant")


def _signed_ranks(a: np.ndarray, b: np.ndarray, alpha: float) -> Gap:
    """The interval holds each shift that the test keeps. Its ends are means of two rows' gaps."""
    first, second = np.triu_indices(len(a))
    means = ((a - b)[first] + (a - b)[second]) / 2
    means[np.abs(means) <= ROUNDING * np.abs(a).max()] = 0
    gap, steps, test = float(np.median(means)), np.unique(means), wilcoxon_test(a, b)
    beyond = np.abs(steps).max() or 1.0
    between = np.concatenate([[-2 * beyond], (steps[1:] + steps[:-1]) / 2, [2 * beyond]])

    def rejects(side: int) -> Callable[[float], bool]:
        return lambda d: side * (d - gap) > 0 and wilcoxon_test(a - d, b).pvalue < alpha

    too_low, edges = rejects(-1), [-math.inf, *steps.tolist(), math.inf]
    low = edges[bisect_left(between, True, key=lambda shift: not too_low(shift))]
    high = edges[bisect_left(between, True, key=rejects(1))]
    standard = Standard("wilcoxon", low, high, test.pvalue)
    found = published(gap, test.statistic, standard, _noise(a - b), alpha)
    # So few data sets cannot give a small enough p-value, even if one method wins on all.
    return found if math.isfinite(high - low) else replace(found, withheld="too_few")


def _by_wins(standings: Standings) -> tuple[Hashable, ...]:
    """By the pairs in which each is ahead. One data set on another scale would decide the means."""
    sign, names = 1 if standings.higher_is_better else -1, standings.order
    wins = {a: sum(np.sign(standings.gap(a, b).estimate) for b in names if b != a) for a in names}
    return tuple(sorted(names, key=lambda name: -sign * wins[name]))
