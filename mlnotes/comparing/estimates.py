"""What one measure says: each model's estimate, each pair's gap, and the method behind them."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from .._support.noise import Noise
from .._support.results import Result
from ..evaluation.intervals import Interval
from ..significance.many_learners import holm
from ..words import say

Key = TypeVar("Key", bound=Hashable)

FEWEST = 10  # independent rows or groups; with fewer, no interval of ours can be trusted
FEW_ROWS = 30  # of a class; they may well lack its worst kind

REFERENCES = {
    "mcnemar": "McNemar (1947), Psychometrika 12; Tango (1998), Statistics in Medicine 17",
    "delong": "DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44",
    "paired_t": "Student (1908), Biometrika 6",
    "jackknife": "Efron and Tibshirani (1993), An Introduction to the Bootstrap",
    "grouped": "MacKinnon, Nielsen and Webb (2023), Journal of Applied Econometrics 38",
    "time": "Lazarus, Lewis, Stock and Watson (2018), Journal of Business & Economic Statistics 36",
    "runs": "after Sellam et al. (2022), The MultiBERTs, ICLR",
    "bootstrap": "Efron and Tibshirani (1993), An Introduction to the Bootstrap",
    "wilcoxon": "Demšar (2006), Journal of Machine Learning Research 7",
    "welch": "Welch (1947), Biometrika 34",
    "corrected_t": "Nadeau and Bengio (2003), Machine Learning 52",
}


@dataclass(frozen=True)
class Standard(Result):
    """What the published method makes of a gap. `key` is one of `REFERENCES`."""

    key: str
    low: float
    high: float
    pvalue: float
    holm_pvalue: float = field(default=1.0, repr=False)

    @property
    def name(self) -> str:
        """The method's name, in the current language."""
        return say(f"comparing.method_{self.key}")

    @property
    def reference(self) -> str:
        """Where it was published."""
        return REFERENCES[self.key]


@dataclass(frozen=True)
class Estimate(Interval):
    """A measure and its confidence interval.

    `method` is ``"guarded"`` for ours, and otherwise names a published one: a key of `REFERENCES`,
    ``"clopper_pearson"``, or ``"auc_interval"``. If no interval can be trusted, `withheld` says
    why, and the ends are the measure's own limits.
    """

    standard_error: float = field(repr=False)
    withheld: str | None = field(repr=False)
    method: str = field(repr=False)


@dataclass(frozen=True)
class Gap(Estimate):
    """One model's measure minus another's. The interval leaves out 0 exactly when `pvalue` < α.

    `holm_pvalue` allows for all the pairs that were tested. Both are 1 if the interval is withheld.
    `steps` says why ours is wider than the `standard` one, the weightiest cause first:
    ``"few_errors"``, ``"long_side"``, ``"few_groups"``, ``"long_memory"`` or ``"bias"``.
    """

    statistic: float = field(repr=False)
    pvalue: float
    holm_pvalue: float
    standard: Standard = field(repr=False)
    steps: tuple[str, ...] = field(default=(), repr=False)
    noise: Noise | None = field(default=None, repr=False)  # to plan a larger study from

    def reversed(self) -> Gap:
        """The same gap, taken the other way round."""
        standard = self.standard
        return replace(
            self,
            estimate=0.0 - self.estimate,
            low=0.0 - self.high,
            high=0.0 - self.low,
            statistic=0.0 - self.statistic,
            standard=replace(standard, low=0.0 - standard.high, high=0.0 - standard.low),
        )


def published(
    estimate: float, statistic: float, standard: Standard, noise: Noise, alpha: float
) -> Gap:
    """A gap that the standard method alone decides."""
    interval, p = (estimate, standard.low, standard.high, 1 - alpha), standard.pvalue
    return Gap(*interval, noise.error, None, standard.key, statistic, p, p, standard, (), noise)


@dataclass(frozen=True)
class Standings(Result):
    """One measure: each model's estimate, each pair's gap, and the models in `order`, best first.

    `baseline` is the value with no model, got by the `rule` of that name in `measures.RULES`.
    """

    higher_is_better: bool
    estimates: Mapping[Hashable, Estimate]
    gaps: Mapping[tuple[Hashable, Hashable], Gap]
    order: tuple[Hashable, ...]
    rule: str | None = None
    baseline: float | None = None
    over_baseline: Mapping[Hashable, Gap] = field(default_factory=dict)  # deciding measure, cost

    def gap(self, a: Hashable, b: Hashable) -> Gap:
        """Model `a` minus model `b`."""
        return self.gaps[a, b] if (a, b) in self.gaps else self.gaps[b, a].reversed()

    def outcome(self, gap: Gap, alpha: float) -> str:
        """Whether a gap shows its first model to be ahead, after Holm's correction."""
        if (gap.estimate > 0) == self.higher_is_better:
            if gap.holm_pvalue < alpha:
                return "better"
            if gap.standard.holm_pvalue < alpha:
                return "probably better"
        return "cannot tell"


def best_first(estimates: Mapping[Hashable, Estimate], higher: bool) -> tuple[Hashable, ...]:
    """The models by their estimates. One that has none comes last."""
    values = {name: -e.estimate if higher else e.estimate for name, e in estimates.items()}
    return tuple(sorted(values, key=lambda name: (values[name] != values[name], values[name])))


def with_holm(gaps: Mapping[Key, Gap]) -> dict[Key, Gap]:
    """The same gaps, with both kinds of p-value adjusted for having been tested together."""
    if not gaps:
        return {}
    ours = holm([gap.pvalue for gap in gaps.values()]).tolist()
    theirs = holm([gap.standard.pvalue for gap in gaps.values()]).tolist()
    return {
        key: replace(gap, holm_pvalue=p, standard=replace(gap.standard, holm_pvalue=q))
        for (key, gap), p, q in zip(gaps.items(), ours, theirs, strict=True)
    }
