"""Guards for the Bradley–Terry fit: against endless strengths, and steps that overshoot."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import checks
from .asking import quoted

MOST_PLAYERS = 3000  # the fit keeps a table of all pairs


def read_games(
    a: ArrayLike, b: ArrayLike, outcome: ArrayLike
) -> tuple[np.ndarray, NDArray[np.float64], bool]:
    """The names and the table of wins, and whether that needed imaginary draws."""
    names, wins = _count_wins(a, b, outcome)
    if _reached(wins > 0).all() and _reached(wins.T > 0).all():
        return names, wins, False
    _refuse_islands(names, wins)
    return names, wins + _imaginary_draws(wins) / 2, True


def newton_step(
    extra: np.ndarray, variances: np.ndarray, met: np.ndarray
) -> tuple[np.ndarray, bool]:
    """The step that would make up for the `extra` wins, and whether it is the last."""
    # Only differences of strengths matter. Adding 1 picks the step that sums to 0.
    step = np.linalg.solve(np.diag(variances.sum(axis=1)) - variances + 1, extra)
    # The curvature can be trusted only while no two opponents move far apart.
    stride = float(np.abs(step[:, None] - step)[met].max())
    return step / max(stride / 1.5, 1), stride < 1e-5


def _count_wins(
    a: ArrayLike, b: ArrayLike, outcome: ArrayLike
) -> tuple[np.ndarray, NDArray[np.float64]]:
    """The sorted names, and how often each player (row) beat each other (column)."""
    checks.same_row_order(a=a, b=b, outcome=outcome)
    names_a, first = checks.encode(checks.labels(a, "a"))
    names_b, second = checks.encode(checks.labels(b, "b"))
    won = checks.numbers(outcome, "outcome", copy=False)
    checks.same_length(a=first, b=second, outcome=won)
    checks.same_kind(a=names_a, b=names_b)
    if (bad := (won != 0) & (won != 0.5) & (won != 1)).any():
        raise ValueError(
            f"outcome holds {won[bad][0]:g} at row {bad.argmax()}; "
            "pass 1 where a won, 0 where b won, and 0.5 for a draw."
        )
    names = np.union1d(names_a, names_b)
    k = len(names)
    if not 2 <= k <= MOST_PLAYERS:
        raise ValueError(f"a and b name {k} players; pass games among 2 to {MOST_PLAYERS}.")
    pair = (names.searchsorted(names_a) * k).take(first) + names.searchsorted(names_b).take(second)
    played, scored = (np.bincount(pair, each, k * k).reshape(k, k) for each in (None, won))
    wins = scored + (played - scored).T
    np.fill_diagonal(wins, 0)  # a game against oneself says nothing
    return names, wins


def _reached(leads_to: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The players that some chain leads to from the first."""
    reached = newest = np.arange(len(leads_to)) == 0
    while newest.any():
        newest = leads_to[newest].any(axis=0) & ~reached
        reached = reached | newest
    return reached


def _refuse_islands(names: np.ndarray, wins: NDArray[np.float64]) -> None:
    if not (linked := _reached(wins + wins.T > 0)).all():
        these, those = (quoted(names[side].tolist()) for side in (linked, ~linked))
        raise ValueError(
            f"No chain of games links {these} with {those}, so their strengths cannot be "
            "compared; add a game between the two sets, or fit each on its own."
        )


def _imaginary_draws(wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """Shares of a draw for the pairs in which no chain of wins leads back to the winner."""
    chain = (wins > 0) | np.eye(len(wins), dtype=bool)
    for _ in range(len(wins).bit_length()):  # each squaring doubles the chains' length
        chain = chain.astype(np.float32) @ chain > 0
    one_sided = (wins + wins.T) * (chain != chain.T)
    own = one_sided.sum(axis=1)
    return one_sided / np.maximum.outer(own, own).clip(min=1)
