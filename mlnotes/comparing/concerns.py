"""Signs that the input is thin, or not what the reader meant to pass."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .._support.results import Result
from .estimates import FEW_ROWS, Standings
from .intervals import autocorrelation
from .samples import Prediction
from .study import Study

FEW_RUNS = 5
MOST_CARRIERS = 10  # rows; no more than one in a hundred count as a few
ALIKE = 0.25  # an autocorrelation that makes an interval a fifth too narrow


@dataclass(frozen=True)
class Concern(Result):
    """One caution about some `models`, or about the study if there are none.

    =================== ========================================================================
    `kind`              `values`
    =================== ========================================================================
    unknown_labels      `labels` that the model predicts and y lacks
    reversed            an AUC below 0.5
    worse_than_baseline the `measure`, and the `rule` that does better with no model
    perfect             no error at all, as if the truth were passed as a model
    constant            one prediction for every row
    identical           the models give the very same predictions
    hard                two distinct scores, where the deciding measure ranks
    few                 the `count` of rows in the smaller of two classes
    few_runs            the least `count` of runs, among models that have several
    one_run             these have one run and others several, so their luck is not counted
    carried             a `count` of rows makes up this `share` of the model's `measure`
    neighbours          the `correlation` of neighbouring rows, with no groups or time given
    =================== ========================================================================
    """

    kind: str
    models: tuple[Hashable, ...] = ()
    values: Mapping[str, Any] = field(default_factory=dict)


def concerns(study: Study, standings: Mapping[str, Standings]) -> tuple[Concern, ...]:
    """The gravest first."""
    return (
        *_unknown_labels(study),
        *_implausible(study, standings),
        *_neighbours(study, standings[study.measure].order),
        *_thin(study),
        *_carried(study),
    )


def _unknown_labels(study: Study) -> Iterator[Concern]:
    sample = study.sample
    if sample.task != "multiclass" or study.rows is not None:  # a slice may well lack a class
        return
    for name, runs in study.models.items():
        said = sum(np.bincount(run.said, minlength=len(sample.labels)) for run in runs)
        if labels := [sample.labels[i] for i in np.flatnonzero((sample.shares == 0) * said)]:
            yield Concern("unknown_labels", (name,), {"labels": labels})


def _implausible(study: Study, standings: Mapping[str, Standings]) -> Iterator[Concern]:
    first = {name: runs[0] for name, runs in study.models.items()}
    found: dict[str, list[Hashable]] = {}
    ranking = [name for name in standings if name in study.measures and study.measures[name].ranks]
    if ranking and all(study.sample.totals):
        aucs = {name: np.mean([run.auc for run in m]) for name, m in study.models.items()}
        found["reversed"] = [name for name in aucs if aucs[name] < 0.5]
        found["perfect"] = [name for name in aucs if aucs[name] == 1]
    else:
        found["perfect"] = [name for name, run in first.items() if _is_perfect(study, run)]
    if study.sample.task != "scores":
        given = {n: run.values if run.threshold is None else run.said for n, run in first.items()}
        found["constant"] = [name for name, values in given.items() if (values == values[0]).all()]
    if study.measure in ranking:
        found["hard"] = [name for name, run in first.items() if len(run.ranked.scores) == 2]
    yield from (Concern(kind, tuple(names)) for kind, names in found.items() if names)

    if measure := next((m for m in (study.measure, *standings) if standings[m].rule), None):
        judged, known = standings[measure], found.get("reversed", [])
        sign, baseline = 1 if judged.higher_is_better else -1, judged.baseline or 0.0
        worse = tuple(
            name
            for name, e in judged.estimates.items()
            if sign * (baseline - e.estimate) > 1e-9 * abs(baseline) and name not in known
        )
        if worse:
            yield Concern("worse_than_baseline", worse, {"measure": measure, "rule": judged.rule})

    twins: dict[Hashable, list[Hashable]] = {}
    for name, runs in study.models.items():
        twins.setdefault(next((t for t in twins if study.models[t] == runs), name), []).append(name)
    yield from (Concern("identical", tuple(names)) for names in twins.values() if len(names) > 1)


def _is_perfect(study: Study, run: Prediction) -> bool:
    sample = study.sample
    if sample.task == "scores":
        best = 1 if study.measures[study.measure].higher_is_better else 0
        return sample.right_or_wrong and bool((run.values == best).all())
    return np.array_equal(run.said if "labels" in run.gives else run.values, sample.y)


def _neighbours(study: Study, order: tuple[Hashable, ...]) -> Iterator[Concern]:
    """By the gap between the two leading models, row by row; or by a lone model's losses."""
    groups = study.sample.groups
    if groups.codes is not None:
        return
    with np.errstate(invalid="ignore"):
        gaps = study.losses(order[0]) - (study.losses(order[1]) if order[1:] else 0)
        correlation = autocorrelation(gaps)
    # Chance alone gives about 1 / √n, and far more where only a few rows differ.
    if correlation > max(ALIKE, 3 / math.sqrt(groups.rows)) and np.count_nonzero(gaps) >= FEW_ROWS:
        yield Concern("neighbours", (), {"correlation": correlation})


def _thin(study: Study) -> Iterator[Concern]:
    if study.sample.task == "binary" and (count := min(study.sample.totals)) < FEW_ROWS:
        yield Concern("few", (), {"count": count})
    runs = {name: len(model) for name, model in study.models.items()}
    if few := tuple(name for name in runs if 1 < runs[name] < FEW_RUNS):
        yield Concern("few_runs", few, {"count": min(runs[name] for name in few)})
    if min(runs.values()) == 1 < max(runs.values()):
        yield Concern("one_run", tuple(name for name in runs if runs[name] == 1))


def _carried(study: Study) -> Iterator[Concern]:
    """No method holds for a loss with no bound and rare huge values, so the reader must know."""
    sample, measure = study.sample, study.measures.get(study.measure)
    if not measure or not measure.unbounded or 0 <= sample.span[0] <= sample.span[1] <= 1:
        return
    count = min(math.ceil(len(sample.y) / 100), MOST_CARRIERS)
    for name in study.models if len(sample.y) >= FEW_ROWS else ():
        sizes = np.abs(study.losses(name))
        whole, top = float(sizes.sum()), float(np.partition(sizes, -count)[-count:].sum())
        if whole / 2 < top < math.inf:
            values = {"measure": study.measure, "count": count, "share": top / whole}
            yield Concern("carried", (name,), values)
