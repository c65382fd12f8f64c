"""Ways to divide n rows into a training set and a test set. They yield row numbers only."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._support import checks
from .._support.categories import Categories, categories, require_whole
from .._support.splitting import read_request, read_test_size
from . import folds

__all__ = ["Split", "Splits", "bootstrap", "holdout", "kfold", "leave_one_out", "time_splits"]


class Split(NamedTuple):
    """The row numbers to `train` on and those to `test` on.

    >>> leave_one_out(3)[0]
    Split(train=array([1, 2]), test=array([0]))
    """

    train: np.ndarray
    test: np.ndarray


@dataclass(frozen=True, repr=False, eq=False)
class Splits(Sequence[Split]):
    """A sequence of (train, test) pairs, each made when asked for and the same every time.

    scikit-learn takes it as ``cv=``.

    >>> splits = kfold(6, 3, rng=0)
    >>> splits, [len(test) for train, test in splits]
    (Splits(kfold: 3 of 6 rows), [2, 2, 2])
    """

    method: str
    n: int
    _count: int
    _make: Callable[[int], Split]

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int | slice) -> Any:
        chosen = range(self._count)[index]
        return list(map(self._make, chosen)) if isinstance(chosen, range) else self._make(chosen)

    def __iter__(self) -> Iterator[Split]:
        return map(self._make, range(self._count))

    def __repr__(self) -> str:
        return f"Splits({self.method}: {self._count} of {self.n} rows)"

    def split(
        self, X: ArrayLike, y: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> Iterator[Split]:
        """The pairs, for scikit-learn, once they are seen to fit `X` and to divide no group."""
        checks.same_row_order(X=X, y=y, groups=groups)
        rows = X.shape[0] if hasattr(X, "shape") else len(X)  # type: ignore[arg-type]
        if rows != self.n:
            raise ValueError(f"The splits are of {self.n} rows, but X has {rows}; pass n={rows}.")
        if grouping := categories(groups, "groups", rows):
            for train, test in self:
                require_whole(grouping, train, test)
        return iter(self)

    def get_n_splits(
        self,
        X: ArrayLike | None = None,
        y: ArrayLike | None = None,
        groups: ArrayLike | None = None,
    ) -> int:
        """The number of pairs; for scikit-learn."""
        return self._count

    def get_metadata_routing(self) -> object:
        """Asks for `groups`, when scikit-learn routes metadata."""
        from sklearn.utils.metadata_routing import MetadataRequest

        request = MetadataRequest(owner=type(self).__name__)
        request.split.add_request(param="groups", alias=True)
        return request


def holdout(
    n: int,
    test_size: float = 0.25,
    *,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    repeats: int = 1,
    rng: int | np.random.Generator | None = None,
) -> Splits:
    r"""Set aside a random test set, `repeats` times over.

    .. math:: D = S \cup T, \qquad S \cap T = \varnothing

    `test_size` is a share of the rows, rounded up, or a whole number of rows. With
    ``stratify=labels`` each class keeps its share and appears on both sides. With `groups`, the
    rows of a group stay together, and the size, then the shares, come as close as that allows.

    Source: Zhou (2016), section 2.2.1.

    >>> train, test = holdout(10, 0.3, rng=0)[0]
    >>> len(train), len(test)
    (7, 3)
    """
    n, repeats, classes, grouping = read_request(n, repeats, stratify, groups, 2)
    size, rng = read_test_size(n, test_size), checks.generator(rng)
    if grouping:
        tested = [folds.take_groups(grouping, classes, size, rng) for _ in range(repeats)]
    else:
        tested = [folds.take_rows(n, classes, size, rng) for _ in range(repeats)]
    return Splits("holdout", n, repeats, partial(_held_out, tested))


def _held_out(tested: list[np.ndarray], repeat: int) -> Split:
    return Split(train=(~tested[repeat]).nonzero()[0], test=tested[repeat].nonzero()[0])


def kfold(
    n: int,
    k: int = 10,
    *,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    repeats: int = 1,
    rng: int | np.random.Generator | None = None,
) -> Splits:
    r"""Deal the rows at random into `k` folds, and test on each fold in turn.

    .. math:: D = D_1 \cup \dots \cup D_k, \qquad D_i \cap D_j = \varnothing \quad (i \ne j)

    Folds differ by at most one row and, with ``stratify=labels``, by at most one row of each
    class. With `groups`, the rows of a group stay together, so the balance is only approximate,
    but every class is still in every fold. Each of the `repeats` deals afresh and adds its k
    splits to the end.

    Source: Zhou (2016), section 2.2.2.

    >>> y = np.array([0, 0, 0, 0, 1, 1])
    >>> [y[test].tolist() for train, test in kfold(6, 2, stratify=y, rng=0)]
    [[0, 0, 1], [0, 0, 1]]
    """
    k = checks.integer(k, "k", low=2)
    n, repeats, classes, grouping = read_request(n, repeats, stratify, groups, k)
    if classes:
        folds.require_spread(classes, classes.sizes, k, "row(s)")
    rng = checks.generator(rng)
    if grouping:
        deals = [folds.deal_groups(grouping, classes, k, rng) for _ in range(repeats)]
    else:
        # Fold numbers 0, 1, ..., k - 1, 0, 1, ... go to the rows in random order, class by class.
        in_turn = np.tile(np.arange(k, dtype=np.min_scalar_type(k)), n // k + 1)[:n]
        deals = [folds.shuffle_within(in_turn, classes, rng) for _ in range(repeats)]
    return Splits("kfold", n, k * repeats, partial(_fold, deals, k))


def _fold(deals: list[np.ndarray], k: int, index: int) -> Split:
    tested = deals[index // k] == index % k
    return Split(train=(~tested).nonzero()[0], test=tested.nonzero()[0])


def leave_one_out(n: int, *, groups: ArrayLike | None = None) -> Splits:
    """Test on each row in turn, or on each of the `groups`: k-fold with the largest possible k.

    Source: Zhou (2016), section 2.2.2.

    >>> [test.tolist() for train, test in leave_one_out(3, groups=["a", "b", "a"])]
    [[0, 2], [1]]
    """
    n, _, _, grouping = read_request(n, 1, None, groups, 2)
    if grouping:
        k = len(grouping.sizes)
        return Splits("leave_one_out", n, k, partial(_fold, [grouping.codes], k))
    return Splits("leave_one_out", n, n, partial(_all_but, np.arange(n)))


def _all_but(rows: np.ndarray, row: int) -> Split:
    return Split(train=np.concatenate([rows[:row], rows[row + 1 :]]), test=np.array([row]))


def bootstrap(
    n: int,
    rounds: int = 100,
    *,
    stratify: ArrayLike | None = None,
    groups: ArrayLike | None = None,
    rng: int | np.random.Generator | None = None,
) -> Splits:
    r"""Train on n rows drawn with replacement, and test on the rows never drawn.

    .. math:: P(\text{a row is out of the bag}) = (1 - 1/n)^n \to 1/e \approx 0.368

    With ``stratify=labels`` each class is drawn from itself; with `groups`, whole groups are
    drawn. A draw that leaves nothing to test on is made again (3.8% of draws at n = 5, 0.04% at
    n = 10).

    Source: Zhou (2016), section 2.2.3.

    >>> train, test = bootstrap(1000, 1, rng=0)[0]
    >>> len(train), 330 < len(test) < 400
    (1000, True)
    """
    rounds = checks.integer(rounds, "rounds", low=1)
    n, _, classes, grouping = read_request(n, 1, stratify, groups, 2)
    units = len(grouping.sizes) if grouping else n
    pools = folds.pools(classes, grouping) if classes else [np.arange(units)]
    seed = int(checks.generator(rng).integers(2**63))
    return Splits("bootstrap", n, rounds, partial(_bag, units, pools, grouping, seed))


def _bag(
    units: int, pools: list[np.ndarray], groups: Categories | None, seed: int, index: int
) -> Split:
    rng = np.random.default_rng([seed, index])  # a stream per round, so that none is stored
    while True:
        drawn = np.concatenate([pool[rng.integers(len(pool), size=len(pool))] for pool in pools])
        out = np.ones(units, bool)
        out[drawn] = False
        if out.any():
            break
    if groups is None:
        return Split(train=drawn, test=out.nonzero()[0])
    times = np.bincount(drawn, minlength=units)[groups.codes]  # a row comes as often as its group
    return Split(train=np.arange(len(times)).repeat(times), test=(times == 0).nonzero()[0])


def time_splits(n: int, k: int = 5, *, gap: int = 0) -> Splits:
    r"""Test on each of the last `k` blocks of rows in turn, and train on what came before it.

    .. math:: \max S_j + \text{gap} < \min T_j

    The rows must be in time order. Each block has ``n // (k + 1)`` rows. The `gap` rows just
    before a block are left out, for labels that become known late.

    Source: the definition of scikit-learn's ``TimeSeriesSplit``.

    >>> [(train.tolist(), test.tolist()) for train, test in time_splits(6, 2, gap=1)]
    [([0], [2, 3]), ([0, 1, 2], [4, 5])]
    """
    k, gap = checks.integer(k, "k", low=1), checks.integer(gap, "gap", low=0)
    n = read_request(n, 1, None, None, k + 1)[0]
    size = n // (k + 1)
    first = n - k * size
    if gap >= first:
        raise ValueError(
            f"gap={gap} leaves no rows to train on before the first test block, at row {first}; "
            "pass a smaller gap or k."
        )
    return Splits("time_splits", n, k, partial(_block, first, size, gap))


def _block(first: int, size: int, gap: int, index: int) -> Split:
    start = first + index * size
    return Split(train=np.arange(start - gap), test=np.arange(start, start + size))
