"""Learning as search: list every conjunction of attribute values, and keep those that fit."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.attributes import ANY, Attributes, read_attributes, read_columns, read_examples
from .._support.results import Result, show

__all__ = ["Hypotheses", "Hypothesis", "hypothesis_space", "version_space"]


@dataclass(frozen=True)
class Hypothesis:
    """One required value per attribute, ``"*"`` for any. Call it on rows to classify them.

    `values` is None for the empty hypothesis, ∅, which accepts nothing.

    >>> green = Hypothesis(("green", "*"))
    >>> green, green([["green", "dull"], ["black", "dull"]]).tolist()
    ((green, *), [True, False])
    """

    values: tuple[Any, ...] | None
    names: tuple[Hashable, ...] = field(default=(), compare=False)

    def __call__(self, X: ArrayLike) -> np.ndarray:
        columns = read_columns(X, self.names, len(self.values or self.names))
        accepted = np.full(len(columns[0]), self.values is not None)
        for column, value in zip(columns, self.values or (), strict=False):
            if value != ANY:
                checks.same_kind(X=column, hypothesis=np.array([value]))
                accepted &= column == value
        return accepted

    def __repr__(self) -> str:
        return "∅" if self.values is None else f"({', '.join(map(str, self.values))})"


@dataclass(frozen=True)
class Hypotheses(Result, Sequence[Hypothesis]):
    """A sequence of `Hypothesis` over the attributes `names`, which take the `values`.

    >>> list(hypothesis_space({"sound": ["dull", "crisp"]}))
    [(dull), (crisp), (*), ∅]
    """

    names: tuple[Hashable, ...]
    values: tuple[tuple[Any, ...], ...]
    # A row per hypothesis: each value's position, one past the last for "*", and -1 for ∅.
    _codes: np.ndarray

    def __len__(self) -> int:
        return len(self._codes)

    def __getitem__(self, index: int | slice) -> Any:
        codes = self._codes[index]
        if codes.ndim == 2:
            return Hypotheses(self.names, self.values, codes)
        chosen = tuple((*options, ANY)[c] for options, c in zip(self.values, codes, strict=True))
        return Hypothesis(None if codes[0] < 0 else chosen, self.names)

    def __repr__(self) -> str:
        listed = self if len(self) <= 12 else [*self[:3], ..., *self[-2:]]
        return f"Hypotheses({len(self)}: {show(list(listed))})"


def hypothesis_space(attributes: Attributes) -> Hypotheses:
    r"""Every conjunction of attribute values and wildcards, and the empty hypothesis.

    .. math:: |\mathcal H| = \prod_j (v_j + 1) + 1

    `attributes` gives the :math:`v_j` values of each attribute: as a mapping from names to
    values, a list of lists, or a data frame. A bare count v stands for the values 0 to v - 1.
    More than a million hypotheses are refused.

    Source: Zhou (2016), section 1.3.

    >>> len(hypothesis_space([3, 2, 3])), len(hypothesis_space([3, 3, 3]))
    (49, 65)
    """
    names, values = read_attributes(attributes)
    slots = [len(each) + 1 for each in values]  # a slot holds one of its values, or "*"
    conjunctions = np.indices(slots, np.int32).reshape(len(slots), -1).T  # every way to fill them
    empty = np.full(len(slots), -1, np.int32)
    return Hypotheses(names, values, np.vstack([conjunctions, empty]))


def version_space(
    space: Hypotheses | Attributes, X: ArrayLike, y: ArrayLike, *, positive: Hashable = None
) -> Hypotheses:
    r"""The hypotheses that agree with every example.

    .. math:: \{ h \in \mathcal H : h(x_i) = y_i \text{ for all } i \}

    `space` is a `hypothesis_space`, or the attributes to build one from. No examples leave the
    space whole; examples that no conjunction fits leave it empty.

    Source: Mitchell (1997), chapter 2; Zhou (2016), section 1.3.

    >>> space = hypothesis_space({"colour": ["green", "black"], "sound": ["dull", "crisp"]})
    >>> version_space(space, [["green", "dull"], ["green", "crisp"]], [1, 0])
    Hypotheses(2: [(green, dull), (*, dull)])
    """
    space = space if isinstance(space, Hypotheses) else hypothesis_space(space)
    rules, wildcards = space._codes, [len(each) for each in space.values]
    for example, label in read_examples(X, y, positive, space.names, space.values):
        accepts = ((rules == example) | (rules == wildcards)).all(axis=1)
        rules = rules[accepts == label]
    return Hypotheses(space.names, space.values, rules)
