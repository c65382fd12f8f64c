"""From votes between pairs to one strength per player: the Bradley–Terry model."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.games import newton_step, read_games
from .._support.results import Result
from .._support.special import sigmoid

__all__ = ["BradleyTerry", "bradley_terry"]

MOST_STEPS = 500


@dataclass(frozen=True)
class BradleyTerry(Result):
    """`strengths` by name, strongest first. They are on the log scale, and average 0.

    `smoothed` says whether imaginary draws were needed to keep them finite.
    """

    strengths: dict[Any, float]
    smoothed: bool

    def probability(self, a: Hashable, b: Hashable) -> float:
        """The chance that `a` beats `b`, a draw counting half."""
        for player in (a, b):
            checks.one_of(player, "Each player", self.strengths)
        return float(sigmoid(self.strengths[a] - self.strengths[b]))


def bradley_terry(a: ArrayLike, b: ArrayLike, outcome: ArrayLike) -> BradleyTerry:
    r"""The players' strengths, from games of `a` against `b`.

    `outcome` is 1 where `a` won, 0 where `b` won and 0.5 for a draw, which counts as half a win
    each. The strengths :math:`s` are those of greatest likelihood under

    .. math:: P(i \text{ beats } j) = \frac{1}{1 + e^{-(s_i - s_j)}}

    A player who won more often than expected moves up, by a step that Newton's method sizes.

    If some players never lost to or drew with the rest, the likelihood would put them infinitely
    far ahead. One imaginary draw per player, at most, is then spread over those one-sided games,
    so that 3–0 counts as 3.5–0.5. Players whom no chain of games connects are refused.

    Source: Bradley and Terry (1952), Rank analysis of incomplete block designs, *Biometrika* 39.

    >>> fit = bradley_terry(["x"] * 4, ["y"] * 4, [1, 1, 1, 0])
    >>> fit
    BradleyTerry(strengths={'x': 0.5493, 'y': -0.5493}, smoothed=False)
    >>> round(fit.probability("x", "y"), 3)
    0.75
    """
    names, wins, smoothed = read_games(a, b, outcome)  # wins[i, j]: how often i beat j
    games = wins + wins.T
    s = np.log(wins.sum(axis=1) / wins.sum(axis=0))  # a first guess
    for _ in range(MOST_STEPS):
        chance = sigmoid(s[:, None] - s)
        extra = (wins - games * chance).sum(axis=1)  # each player's wins beyond those expected
        step, settled = newton_step(extra, games * chance * chance.T, games > 0)
        s += step
        if settled:
            break
    strongest_first = np.argsort(-s, kind="stable")
    names, s = names[strongest_first], s[strongest_first] - s.mean()
    return BradleyTerry(dict(zip(names.tolist(), s.tolist(), strict=True)), smoothed)
