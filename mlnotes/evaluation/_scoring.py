"""Fit learners of any kind, and give a metric the labels or scores that it measures."""

from __future__ import annotations

import copy
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np

from .._support import checks
from .._support.asking import quoted
from .._support.measured import Metric, library, takes
from .._support.splitting import Data, take
from ..fitting import losses
from ..fitting.classifiers import Classifier

SCORING_METHODS = ("probability", "probabilities", "predict_proba", "decision_function")
LOSSES = (losses.zero_one_loss, losses.squared_loss, losses.absolute_loss, losses.log_loss)


class Scorer:
    """Applies one metric, with its `options`, to the model of each split in turn."""

    def __init__(
        self, metric: Metric, data: Data, predict: str | None, options: dict, fit_weighs: bool
    ) -> None:
        checks.function(metric, "metric", "accuracy")
        if predict is not None:
            checks.one_of(predict, "predict", ("labels", "scores", "probabilities", "model"))
        self.metric, bound = _unwrap(metric)
        self.y, self.weights = data.y, data.weights
        self.options, self.parameters = bound | options, parameters(self.metric)
        self.needs, self.stated = predict or takes(self.metric), predict is not None
        if self.needs is None and _is_scorer(self.metric, self.options):
            self.needs = "model"
        self.unvouched: set[object] = set()  # what a bare function gave as its scores
        # `positive` chooses the scores, and goes on to a metric that has a name for it.
        self.positive = self.options.pop("positive", None)
        if self.positive is not None and (name := self._name_for("positive", "pos_label")):
            self.options[name] = self.positive
        is_loss = self.metric in LOSSES
        self.weights_name = "weights" if is_loss else self._name_for("weights", "sample_weight")
        if self.weights is not None and not (self.weights_name or fit_weighs):
            raise ValueError(
                "Neither metric nor fit has a parameter named weights; leave them out."
            )

    def __call__(self, model: Any, X: object, test: np.ndarray) -> float:
        y, options = take(self.y, test), dict(self.options)
        weights = None if self.weights is None else self.weights[test]
        if self.needs == "model":
            arguments: tuple[object, ...] = model, X, y
        elif self.needs in ("scores", "probabilities"):
            arguments = y, self._scores(model, X, options)
        elif self.needs is None and any(hasattr(model, method) for method in SCORING_METHODS):
            raise ValueError(
                f"{type(model).__name__} gives both labels and scores, and metric is not a measure "
                "that mlnotes knows; pass predict='labels', 'scores' or 'probabilities'."
            )
        else:
            arguments = y, _predict(model, X)
        if self.metric in LOSSES:
            per_row = self.metric(*arguments, **options)
            if weights is None:
                return float(per_row.mean())
            kept = weights > 0  # the loss of another row may be infinite
            return float(np.average(per_row[kept], weights=weights[kept]))
        if weights is not None and self.weights_name:
            options[self.weights_name] = weights
        return checks.metric_value(self.metric(*arguments, **options))

    def finish(self) -> None:
        """Refuse, now that every split has been seen, scores that turn out to be labels."""
        if len(self.unvouched) < 2:
            return
        classes = set(checks.rows(self.y, "y").ravel().tolist())
        if any(self.unvouched <= labels for labels in (classes, {0, 1}, {-1, 1})):
            raise ValueError(
                f"metric measures {self.needs}, but the function that fit returns gives only "
                f"{quoted(sorted(self.unvouched, key=str))}, which look like labels; "
                f"return the model itself, or pass predict={self.needs!r} if they are not labels."
            )

    def _scores(self, model: Any, X: object, options: dict[str, Any]) -> object:
        method, owner = getattr(model, "__name__", None), getattr(model, "__self__", None)
        if method in ("predict", *SCORING_METHODS) and _classes(owner) is not None:
            model = owner
        classes = _classes(model)
        if classes is None:
            output = _predict(model, X)
            if not (self.stated or method in SCORING_METHODS) and len(self.unvouched) < 1000:
                self.unvouched.update(np.unique(output).tolist())
            return output
        every = np.union1d(classes, checks.labels(self.y, "y"))
        binary = len(every) <= 2
        if binary and self.needs == "scores" and hasattr(model, "decision_function"):
            sign = 1 if self._positive(every) == classes[-1] else -1
            return sign * model.decision_function(X)
        probabilities = getattr(model, "probabilities", getattr(model, "predict_proba", None))
        if probabilities is None:
            raise ValueError(
                f"metric measures {self.needs}, which {type(model).__name__} does not give; "
                "use a model with predict_proba, or a metric of labels."
            )
        # A class that no training row had gets a column of zeros.
        named = options.get("labels")
        if named is not None and not binary and library(self.metric) == "mlnotes":
            every = checks.labels(named, "labels")
        table = probabilities(X) @ (classes[:, None] == every)
        takes_labels = getattr(self.parameters.get("labels"), "default", ()) is None
        if takes_labels and (not binary or library(self.metric) == "sklearn"):
            options.setdefault("labels", every)
        return table @ (every == self._positive(every)) if binary else table

    def _positive(self, classes: np.ndarray) -> object:
        """The class that the metric will take for positive."""
        name = self._name_for("positive", "pos_label") or ""
        default = getattr(self.parameters.get(name), "default", None)
        chosen = self.options.get(name, self.positive)
        if chosen is None and default is not inspect.Parameter.empty:
            chosen = default
        # With no `pos_label`, scikit-learn wants the last class's scores, whichever is named.
        if library(self.metric) == "sklearn" and (chosen is None or not name):
            return classes[-1]
        return checks.positive_label(classes, chosen)

    def _name_for(self, ours: str, theirs: str) -> str | None:
        """What the metric calls an argument, if it takes it."""
        if theirs in self.parameters:
            return theirs
        open_ended = any(p.kind is p.VAR_KEYWORD for p in self.parameters.values())
        return ours if ours in self.parameters or open_ended else None


def learner(fit: Any) -> Callable[..., object]:
    """`fit` as a function that leaves the caller's estimator untouched."""
    if getattr(fit, "__name__", None) == "fit" and hasattr(getattr(fit, "__self__", 0), "predict"):
        fit = fit.__self__
    if not hasattr(fit, "fit"):
        checks.function(fit, "fit", "fit_logistic")
        return fit
    if isinstance(fit, type):
        raise ValueError(f"fit is the class {fit.__name__}; pass {fit.__name__}().")

    def fit_a_copy(X: object, y: object) -> object:
        model = fit.__sklearn_clone__() if hasattr(fit, "__sklearn_clone__") else copy.deepcopy(fit)
        model.fit(X, y)
        return model

    return fit_a_copy


def takes_kernel(fit: Any) -> bool:
    """Whether X has a column for each row too, as for ``SVC(kernel="precomputed")``."""
    estimator = getattr(fit, "__self__", fit)
    # A class that has only scikit-learn's mixins has the method for tags, but it raises.
    tagged = hasattr(estimator, "__sklearn_clone__") and hasattr(estimator, "__sklearn_tags__")
    return tagged and estimator.__sklearn_tags__().input_tags.pairwise


def parameters(function: Metric) -> dict[str, inspect.Parameter]:
    """A function's parameters by name; none, if it does not say."""
    with suppress(TypeError, ValueError):
        return dict(inspect.signature(function).parameters)
    return {}


def _unwrap(metric: Metric) -> tuple[Metric, dict[str, Any]]:
    """The function inside a `partial`, and the options bound to it."""
    if not isinstance(metric, partial):
        return metric, {}
    if metric.func is losses.empirical_risk and metric.args and metric.args[0] in LOSSES:
        return metric.args[0], metric.keywords
    return (metric, {}) if metric.args else (metric.func, metric.keywords)


def _is_scorer(metric: Metric, options: dict[str, Any]) -> bool:
    """Whether it is scikit-learn's own scorer, or like one needs three arguments."""
    required = [
        name
        for name, p in parameters(metric).items()
        if p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD and name not in options
    ]
    return len(required) == 3 or type(metric).__module__ == "sklearn.metrics._scorer"


def _classes(model: object) -> np.ndarray | None:
    found = model.classes if isinstance(model, Classifier) else getattr(model, "classes_", None)
    return None if found is None or isinstance(found, list) else checks.labels(found, "classes_")


def _predict(model: Any, X: object) -> Any:
    if not (hasattr(model, "predict") or callable(model)):
        raise ValueError(
            f"fit returned {type(model).__name__}, which cannot predict; "
            "return a fitted model, or a function such as model.predict."
        )
    return getattr(model, "predict", model)(X)
