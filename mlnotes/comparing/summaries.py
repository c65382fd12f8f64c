"""A closer look at each model: where it errs, and whether its probabilities can be believed."""

from __future__ import annotations

import math
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .._support.results import Result
from ..metrics.calibration import CalibrationCurve, calibration_curve
from ..metrics.confusion import ConfusionMatrix
from ..metrics.costs import CostCurve, cost_from
from ..metrics.curves import PrCurve, RocCurve, pr_from, roc_from
from . import thresholds
from .samples import Models, Prediction
from .tallies import class_counts

MOST_CLASSES = 100  # in a confusion matrix
MOST_MISTAKES = 8


@dataclass(frozen=True)
class ModelSummary(Result):
    """A model of two classes at its `threshold`: the one given, or the cheapest on all rows.

    `short_threshold` flags the same rows with fewer digits. `flagged`, the share of rows flagged,
    and `precision` are at the comparison's prevalence. A chosen threshold flatters all of these a
    little. The curves and `expected_cost` are worked out when they are first asked for.
    """

    auc: float
    threshold: float
    short_threshold: float
    tpr: float
    fpr: float
    flagged: float
    precision: float
    tuned_cost: float
    confusion: ConfusionMatrix = field(repr=False)
    run: Prediction = field(repr=False)

    @property
    def says_yes_or_no(self) -> bool:
        """Whether it has no scores."""
        return self.run.says_yes_or_no

    @property
    def average_precision(self) -> float:
        """The area under `pr_curve`."""
        return self.pr_curve.average_precision

    @cached_property
    def expected_cost(self) -> float:
        """The cost per row, on rows that did not choose their threshold."""
        return thresholds.cost(self.run).value

    @cached_property
    def calibration(self) -> CalibrationCurve | None:
        """None unless its scores are probabilities."""
        run = self.run
        return calibration_curve(run.sample.y, run.values) if "probabilities" in run.gives else None

    @cached_property
    def roc_curve(self) -> RocCurve:
        """With a point for every score."""
        return roc_from(self.run.ranked)

    @cached_property
    def pr_curve(self) -> PrCurve:
        """With a point for every score."""
        return pr_from(self.run.ranked)

    @cached_property
    def cost_curve(self) -> CostCurve:
        """The exact lower envelope."""
        return cost_from(self.roc_curve)


@dataclass(frozen=True)
class ClassSummary(Result):
    """A model of many classes. `mistakes` are its commonest (true, predicted, rows).

    `confusion` is None past 100 classes, and `calibration` without probabilities.
    """

    mistakes: tuple[tuple[Any, Any, int], ...]
    confusion: ConfusionMatrix | None = field(repr=False)
    calibration: CalibrationCurve | None = field(repr=False)


@dataclass(frozen=True)
class ResidualSummary(Result):
    """A model's residuals, y minus prediction: their mean, and 5%, 50% and 95% `quantiles`."""

    mean: float
    quantiles: np.ndarray
    largest: float


@dataclass(frozen=True)
class ClassTable(Result):
    """Per class: its `rows`, and by model, as means over its runs, three measures. 0/0 is NaN."""

    labels: list[Any]
    rows: np.ndarray
    precision: dict[Hashable, np.ndarray]
    recall: dict[Hashable, np.ndarray]
    f1: dict[Hashable, np.ndarray]


def summary(models: Models, name: Hashable) -> Any:
    """None for scores per item, for several runs, and for a slice that lacks one of two classes."""
    run, *others = models[name]
    task = None if others else run.sample.task
    if task == "binary":
        return _of_scores(run) if min(run.sample.totals) else None
    if task == "multiclass":
        return _of_classes(run)
    return _of_amounts(run.sample.y, run.values) if task == "regression" else None


def class_table(models: Models) -> ClassTable:
    """For models that all give labels."""
    found: list[dict[Hashable, np.ndarray]] = [{}, {}, {}]
    for name, runs in models.items():
        hits, rows, said = np.stack([class_counts(run) for run in runs], axis=1)
        with np.errstate(invalid="ignore"):
            for table, whole in zip(found, (said, rows, (rows + said) / 2), strict=True):
                table[name] = (hits / whole).mean(axis=0)
    return ClassTable(runs[0].sample.labels, rows[0].astype(np.int64), *found)


def _of_scores(run: Prediction) -> ModelSummary:
    ranked, costs, threshold = run.ranked, run.sample.costs, thresholds.in_use(run)
    at = int(np.count_nonzero(ranked.scores >= threshold))
    tp, fp, positives, negatives = (int(c[i]) for i in (at, -1) for c in (ranked.tp, ranked.fp))
    tpr, fpr, (missed, alarmed) = tp / positives, fp / negatives, costs.stakes
    flagged = costs.prevalence * tpr + (1 - costs.prevalence) * fpr
    below = ranked.scores.item(at) if at < len(ranked.scores) else -math.inf
    short = threshold if "labels" in run.gives else thresholds.shortest(threshold, below)
    return ModelSummary(
        auc=run.auc,
        threshold=threshold,
        short_threshold=short,
        tpr=tpr,
        fpr=fpr,
        flagged=flagged,
        precision=costs.prevalence * tpr / flagged if flagged else math.nan,
        tuned_cost=(1 - tpr) * missed + fpr * alarmed,
        confusion=ConfusionMatrix.from_counts(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp),
        run=run,
    )


def _of_classes(run: Prediction) -> ClassSummary:
    labels, y, guess, prediction = run.sample.labels, run.sample.y, run.said, run.values
    width = len(labels)
    cells, counts = np.unique(y.astype(np.int64) * width + guess, return_counts=True)
    true, said = np.divmod(cells, width)
    wrong = np.flatnonzero(true != said)
    commonest = wrong[np.argsort(-counts[wrong], kind="stable")[:MOST_MISTAKES]]
    mistakes = tuple((labels[true[i]], labels[said[i]], int(counts[i])) for i in commonest)
    confusion = calibration = None
    if width <= MOST_CLASSES:
        table = np.zeros((width, width), np.int64)
        table[true, said] = counts
        confusion = ConfusionMatrix(table, np.array(labels))
    if prediction.ndim == 2:
        calibration = calibration_curve(y == guess, prediction.max(axis=1))
    return ClassSummary(mistakes, confusion, calibration)


def _of_amounts(y: np.ndarray, prediction: np.ndarray) -> ResidualSummary:
    residuals = y - prediction
    return ResidualSummary(
        mean=float(residuals.mean()),
        quantiles=np.quantile(residuals, [0.05, 0.5, 0.95]),
        largest=float(residuals[np.abs(residuals).argmax()]),
    )
