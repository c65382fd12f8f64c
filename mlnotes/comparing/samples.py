"""A test set and a model's predictions for it, in the forms that the measures read."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..metrics._ranked import Ranking
from ..metrics.costs import stakes
from ..metrics.curves import area
from .groups import Groups


@dataclass(frozen=True)
class Costs:
    """The cost of a miss and of a false alarm, at a `prevalence` that is `given` or observed."""

    cost_fn: float
    cost_fp: float
    prevalence: float
    given: bool

    @property
    def stakes(self) -> tuple[float, float]:
        """The cost per row of missing every positive, and of flagging every negative."""
        return stakes(self.prevalence, self.cost_fn, self.cost_fp)


@dataclass(frozen=True, eq=False)
class Sample:
    """A test set. `y` is True for a positive, or a class's place among `labels`, or an amount.

    Scores for each item have no truth; their `y` is zeros, and their `span` is their scale's ends.
    """

    task: str
    y: np.ndarray
    groups: Groups
    labels: list[Any]
    costs: Costs
    seed: int
    span: tuple[float, float] = (-math.inf, math.inf)
    right_or_wrong: bool = False  # every score is 0 or 1

    def take(self, rows: np.ndarray) -> Sample:
        """These rows alone."""
        y, costs = self.y[rows], self.costs
        if self.task == "binary" and not costs.given:
            costs = replace(costs, prevalence=float(y.mean()))
        return replace(self, y=y, groups=self.groups.take(rows), costs=costs)

    @cached_property
    def positives(self) -> Groups:
        """How the positive rows fall into the groups."""
        return self.groups.among(self.y)

    @cached_property
    def negatives(self) -> Groups:
        """How the negative rows fall into the groups."""
        return self.groups.among(~self.y)

    @property
    def totals(self) -> tuple[int, int]:
        """The positive rows and the negative ones."""
        return self.positives.rows, self.negatives.rows

    @property
    def worth(self) -> float:
        """The effective number of groups in the smaller of two classes."""
        return min(self.positives.worth, self.negatives.worth)

    @cached_property
    def shares(self) -> np.ndarray:
        """Each class's share of the rows."""
        return np.bincount(self.y, minlength=len(self.labels)) / len(self.y)


@dataclass(frozen=True, eq=False)
class Prediction:
    """What one training run of one model gave for a `sample`, and its `threshold` in use."""

    values: np.ndarray
    sample: Sample
    threshold: float | None = None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Prediction) and np.array_equal(self.values, other.values)

    @property
    def says_yes_or_no(self) -> bool:
        """Whether it has no scores."""
        return self.values.dtype == bool

    @cached_property
    def gives(self) -> set[str]:
        """What it offers to a measure: ``"numbers"``, ``"labels"`` and ``"probabilities"``."""
        values, task = self.values, self.sample.task
        if task == "multiclass":
            return {"labels", "probabilities"} if values.ndim == 2 else {"labels"}
        found = {"numbers"}
        if task == "binary" and (self.says_yes_or_no or self.threshold is not None):
            found.add("labels")
        if task == "binary" and not self.says_yes_or_no and 0 <= values.min() <= values.max() <= 1:
            found.add("probabilities")
        return found

    @cached_property
    def said(self) -> np.ndarray:
        """The class that it gives each row."""
        if self.values.ndim == 2:
            return self.values.argmax(axis=1)
        fixed = self.threshold is None or self.says_yes_or_no
        return self.values if fixed else self.values >= self.threshold

    @cached_property
    def ranked(self) -> Ranking:
        """Its scores in order."""
        scores = self.values.astype(np.float64) if self.says_yes_or_no else self.values
        return Ranking(self.sample.y, scores)

    @cached_property
    def auc(self) -> float:
        """The area under its ROC curve."""
        return area(self.ranked.fp, self.ranked.tp)


Models = Mapping[Hashable, list[Prediction]]  # by name, a prediction for each training run
