"""Guards for logistic regression: against separable classes, long steps and flat directions."""

from __future__ import annotations

import warnings
from collections.abc import Callable

import numpy as np

from . import checks
from .asking import quoted

MAX_UNKNOWNS = 5000
USUAL_L2, FAINT_L2 = 1e-4, 1e-16

Fit = Callable[[float], tuple[np.ndarray, bool]]  # from a penalty to weights, and if they converged


def require_two_classes(X: np.ndarray, classes: np.ndarray) -> None:
    """Refuse any other number of them, and a Hessian too large to solve."""
    if len(classes) != 2:
        raise ValueError(
            f"y has the label(s) {quoted(classes.tolist())}, and logistic regression needs "
            "two; for one class against the rest, pass the booleans y == label."
        )
    checks.integer(min(X.shape), "The lesser side of X", low=1, high=MAX_UNKNOWNS)


def with_penalty(
    fit: Fit, l2: float | None, A: np.ndarray, y: np.ndarray
) -> tuple[np.ndarray, bool, float]:
    """The fit under `l2`; or the usual one, unless a faint one beats it by more than chance."""
    used = USUAL_L2 if l2 is None else checks.number(l2, "l2", low=0)
    w, converged = fit(used)
    by_chance = min(A.shape[1] / len(y), 0.1)  # noise gains half a unit of likelihood per weight
    if l2 is None and (loss := mean_log_loss(A @ w, y)) > by_chance:
        freer, settled = fit(FAINT_L2)
        if mean_log_loss(A @ freer, y) < loss - by_chance:
            w, converged, used = freer, settled, FAINT_L2
    if not converged:
        message = "The weights did not converge, as when the classes are separable; raise l2."
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    return w, converged, used


def mean_log_loss(z: np.ndarray, y: np.ndarray) -> float:
    """The mean of ln(1 + exp(z)) - y z, in a form that keeps its digits when it is tiny."""
    return float(np.logaddexp(0, np.where(y, -z, z)).mean())


def barely_moves(z: np.ndarray, change: np.ndarray) -> bool:
    """Whether the scores have settled. The gradient also fades while they grow without end."""
    return bool((np.abs(change) <= 1e-5 * (1 + np.abs(z))).all())


def halved_until_lower(
    risk: Callable[[np.ndarray], float], w: np.ndarray, step: np.ndarray
) -> np.ndarray:
    """The step, or as much of it as does not go uphill."""
    ceiling = risk(w) * (1 + 1e-14)
    while risk(w + step) > ceiling:
        step = step / 2
    return step


def solve(hessian: np.ndarray, gradient: np.ndarray) -> np.ndarray:
    """As ``np.linalg.solve``, for a Hessian whose axes differ hugely in size, or are flat."""
    scaled, unit = _unit_diagonal(hessian)
    return np.linalg.solve(scaled + 1e-14 * np.eye(len(unit)), gradient / unit) / unit


def is_singular(hessian: np.ndarray) -> bool:
    """Whether some direction is so flat that rounding may hide a long step along it."""
    return bool(np.linalg.eigvalsh(_unit_diagonal(hessian)[0])[0] < 1e-12)


def _unit_diagonal(hessian: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    unit = np.sqrt(hessian.diagonal()) + 1e-150
    return hessian / np.outer(unit, unit), unit
