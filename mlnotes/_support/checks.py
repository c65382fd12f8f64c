"""The checks that most functions share: any array-like comes in, a NumPy array goes out.

Every refusal is a ``ValueError`` that names the argument, the cause and the cure.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Set, Sized
from itertools import combinations
from numbers import Integral, Number, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .asking import UnclearInput, quoted
from .naming import meaning

GAPS = ("None", "<NA>", "NaT", "nan")  # how the missing values of Python, pandas and NumPy print


def numbers(
    values: ArrayLike, name: str, *, infinite: bool = False, copy: bool = True
) -> np.ndarray:
    """A float64 vector. With `copy=False` it may be the caller's own: only read it."""
    return _floats(_vector(values, name), name, infinite, copy)


def number_columns(**columns: ArrayLike) -> list[np.ndarray]:
    """Fresh float64 vectors of finite numbers, whose rows match."""
    same_row_order(**columns)
    arrays = {name: numbers(values, name) for name, values in columns.items()}
    same_length(**arrays)
    return list(arrays.values())


def one_or_more(values: ArrayLike, name: str) -> np.ndarray:
    """A fresh float64 vector of finite numbers, where a single number may come bare."""
    return numbers(np.atleast_1d(values) if np.isscalar(values) else values, name)


def residuals(y: ArrayLike, prediction: ArrayLike) -> np.ndarray:
    """``y - prediction`` in float64, for two vectors of finite numbers."""
    same_row_order(y=y, prediction=prediction)
    y, prediction = _vector(y, "y"), _vector(prediction, "prediction")
    same_length(y=y, prediction=prediction)
    if y.dtype.kind == prediction.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            difference = np.subtract(y, prediction, dtype=np.float64)
        if np.isfinite(difference).all():  # one pass vouches for both
            return difference
    return numbers(y, "y", copy=False) - numbers(prediction, "prediction", copy=False)


def matrix(values: ArrayLike, name: str, *, infinite: bool = False) -> np.ndarray:
    """A fresh float64 table of numbers."""
    array = _array(values, name)
    if array.ndim != 2:
        raise ValueError(f"{name} has shape {array.shape}; pass a table of rows and columns.")
    return _floats(array, name, infinite, copy=True)


def scores(values: ArrayLike, name: str = "scores") -> np.ndarray:
    """A vector to rank by, only to be read. Wide integers stay: as floats, some would tie."""
    array = _vector(values, name)
    if array.dtype.kind in "iu" and max(-int(array.min()), int(array.max())) > 2**53:
        return array
    return _floats(array, name, infinite=True, copy=False)


def rows(values: ArrayLike, name: str) -> np.ndarray:
    """A vector or table of any one kind, only to be read, for a function that checks the rest."""
    array = _array(values, name)
    return array if array.ndim > 1 and array.shape[1:] != (1,) else _vector(array, name)


def named_columns(table: Any, name: str) -> dict[Any, Any] | None:
    """The unchecked columns of a data frame or a mapping, or None if `table` is neither."""
    if not isinstance(table, Mapping) and not hasattr(table, "columns"):
        return None
    names = list(table if isinstance(table, Mapping) else table.columns)
    if repeated := [shown for shown, times in Counter(map(str, names)).items() if times > 1]:
        raise ValueError(f"{name} repeats {quoted(repeated)}; give each column its own name.")
    same_row_order(**{name: table})
    return {column: table[column] for column in names}


def headed(values: ArrayLike, name: str) -> tuple[np.ndarray, list[Any] | None]:
    """What `rows` gives, and the headings if `values` is a data frame or a mapping."""
    columns = named_columns(values, name)
    if not columns:
        return rows(values, name), None
    vectors = {f"{name}[{heading!r}]": rows(v, name) for heading, v in columns.items()}
    same_length(**vectors)
    return rows(np.column_stack(list(vectors.values())), name), list(columns)


def weights(values: ArrayLike | None, n: int) -> np.ndarray | None:
    """One weight per row, or None if there are none."""
    if values is None:
        return None
    array = numbers(values, "weights")
    same_length(weights=array, y=range(n))
    if array.min() < 0:
        raise ValueError(f"weights is negative at row {array.argmin()}; use 0 to leave a row out.")
    with np.errstate(over="ignore"):
        total = array.sum()
    if not 0 < total < math.inf:
        raise ValueError(f"weights add up to {total:g}; pass weights with a positive, finite sum.")
    return array


def labels(values: ArrayLike, name: str) -> np.ndarray:
    """A vector of booleans, 64-bit integers, text or dates, only to be read. 1.0 becomes 1."""
    array = _vector(values, name)
    kind = array.dtype.kind
    if kind in "fMm":
        _refuse_missing(np.isnan(array), name)
    if kind == "f":
        whole = (array == np.rint(array)) & (np.abs(array) < np.float64(2**63))
        if not whole.all():
            raise ValueError(
                f"{name} holds {array[whole.argmin()]:g}, which looks like a score, not a label; "
                "check the order of the arguments, or make labels with scores >= threshold."
            )
    if kind in "fi" or (kind == "u" and int(array.max()) < 2**63):
        return array.astype(np.int64, copy=False)
    return array


def could_be_labels(values: np.ndarray) -> bool:
    """Whether it holds no fraction, and no float too large to tell from its neighbours."""
    return values.dtype.kind != "f" or bool(
        ((values == np.rint(values)) & (np.abs(values) < np.float64(2**53))).all()
    )


def label_pair(
    y: ArrayLike, prediction: ArrayLike, name: str = "prediction"
) -> tuple[np.ndarray, np.ndarray]:
    """True and predicted labels that can be compared row by row."""
    same_row_order(y=y, **{name: prediction})
    y, prediction = labels(y, "y"), labels(prediction, name)
    same_length(y=y, **{name: prediction})
    same_kind(y=y, **{name: prediction})
    same_coding(y=y, **{name: prediction})
    return y, prediction


def positives(y: ArrayLike, positive: object, name: str = "y") -> np.ndarray:
    """Which rows are of the positive class, given at most two labels."""
    y = labels(y, name)
    like_first = y == y[0]
    other = like_first.argmin()
    if not like_first[other] and not (like_first | (y == y[other])).all():
        found = encode(y)[0]
    else:
        found = np.unique(y[[0, other]])
    return like_first if y[0] == positive_label(found, positive, name) else ~like_first


def positive_label(found: np.ndarray, positive: object, name: str = "y") -> Any:
    """The positive one of the distinct labels `found`. It may be absent if only one was found."""
    seen = found.tolist()
    if len(seen) > 2:
        raise ValueError(
            f"{name} has {len(seen)} labels, {quoted(seen)}, where two are needed; "
            "for one class against the rest, pass the booleans y == label."
        )
    meanings = list(map(meaning, seen))
    if positive is None:
        if not (set(meanings) <= {0, 1} or set(meanings) <= {-1, 1}):
            raise UnclearInput("positive", "positive", seen, labels=quoted(seen))
        positive = "1" if _kind(found) == "text" else 1
    named: Any = positive
    if not np.ndim(named):
        for known, wanted in ((list(found), named), (meanings, meaning(named))):
            if known.count(wanted) == 1:
                return found[known.index(wanted)]
        if len(seen) == 1:
            absent = labels([meaning(named) if _kind(found) == "numbers" else named], "positive")
            if _kind(absent) == _kind(found):
                return absent[0]
    shown = {"positive": quoted([named]), "labels": quoted(seen)}
    raise UnclearInput("not_a_label", "positive", seen, **shown)


def encode(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The sorted distinct labels, and each row's index among them. Avoids sorting the rows."""
    if labels.dtype.kind in "bi":
        low = int(labels.min())
        if int(labels.max()) - low <= len(labels):
            offsets = np.subtract(labels, low, dtype=np.int64).astype(np.intp, copy=False)
            present = np.bincount(offsets) > 0
            distinct = (np.flatnonzero(present).astype(np.int64) + low).astype(labels.dtype)
            return distinct, offsets if present.all() else (present.cumsum() - 1)[offsets]
    # A sample of the rows usually shows every label.
    distinct = np.unique(labels[:: len(labels) // 500 + 1])
    codes = distinct.searchsorted(labels)
    if len(distinct) > 100 or (distinct.take(codes, mode="clip") != labels).any():
        return np.unique(labels, return_inverse=True)
    return distinct, codes


def same_length(**arrays: Sized) -> None:
    """Refuse arrays that do not have one entry per row."""
    first: dict[int, str] = {}  # of each length, since there may be hundreds
    for name, array in arrays.items():
        first.setdefault(len(array), name)
    if len(first) > 1:
        sizes = ", ".join(f"{name} has {length}" for length, name in first.items())
        raise ValueError(f"The lengths differ ({sizes}); pass one entry per row in each.")


def same_row_order(**columns: object) -> None:
    """Refuse pandas objects that list the same rows in different orders.

    Pass the arguments as they came, before they become arrays. A mapping is searched for Series;
    whatever has no index, such as None, is passed over.
    """
    distinct: dict[str, Any] = {}
    for name, index in _indexes(columns):
        if not any(index.equals(other) for other in distinct.values()):
            distinct[name] = index
    for (first, a), (second, b) in combinations(distinct.items(), 2):
        if len(a) == len(b) and a.nlevels == b.nlevels and a.isin(b).all() and b.isin(a).all():
            raise ValueError(
                f"The indexes of {first} and {second} hold the same labels in different orders, "
                f"and rows match by position; pass {second}.reindex({first}.index) to match them "
                f"by label, or {second}.to_numpy() if the positions are right."
            )


def same_coding(**arrays: np.ndarray) -> None:
    """Refuse two classes coded as -1 and 1 in one array and as 0 and 1 in another."""
    # One row of -1 against 0 is what leave-one-out makes of the three classes -1, 0 and 1.
    lowest = {name: a.min() for name, a in arrays.items() if a.dtype.kind in "bi" and len(a) > 1}
    signed = [name for name in lowest if lowest[name] == -1 and (abs(arrays[name]) == 1).all()]
    if signed and (plain := [n for n in lowest if lowest[n] == 0 and arrays[n].max() <= 1]):
        raise ValueError(
            f"{signed[0]} is coded as -1 and 1, but {plain[0]} as 0 and 1; pass {signed[0]} > 0. "
            "If -1, 0 and 1 are three classes, add 1 to both."
        )


def same_kind(**arrays: np.ndarray) -> None:
    """Refuse labels that can never be equal, such as "1" and 1."""
    if len({_kind(array) for array in arrays.values()}) > 1:
        kinds = ", ".join(
            f"{name} holds {_kind(array)} such as {array.item(0)!r}"
            for name, array in arrays.items()
        )
        raise ValueError(f"The labels are of unlike kinds ({kinds}); convert them to one kind.")


def integer(value: Any, name: str, *, low: int, high: int | None = None) -> int:
    """A whole number from `low` to `high`; 3.0 will do, True will not."""
    if not _is_finite(value) or value != int(value):
        raise ValueError(f"{name} must be a whole number, not {value!r}.")
    number(value, name, low=low, high=high)
    return int(value)


def number(
    value: Any,
    name: str,
    *,
    low: float | None = None,
    high: float | None = None,
    exclusive: bool = False,
) -> float:
    """A finite number from `low` to `high`, or strictly between them if `exclusive`."""
    if not _is_finite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}.")
    outside = (low is not None and value < low) or (high is not None and value > high)
    if outside or (exclusive and value in (low, high)):
        words = ("above", "below") if exclusive else ("at least", "at most")
        ends = [f"{w} {end}" for w, end in zip(words, (low, high), strict=True) if end is not None]
        raise ValueError(f"{name} must be {' and '.join(ends)}, not {value}.")
    return float(value)


def one_of(value: Any, name: str, options: Collection[Any]) -> Any:
    """One of a few named options."""
    if np.ndim(value) or value not in list(options):
        raise ValueError(f"{name} must be one of {quoted(options)}, not {value!r}.")
    return value


def function(value: object, name: str, example: str) -> None:
    """Refuse a name, or a result, where the function itself belongs."""
    if not callable(value):
        raise ValueError(
            f"{name} must be a function such as {example}, not {type(value).__name__}; "
            "check the order of the arguments."
        )


def metric_value(value: object) -> float:
    """What a metric returned, which must be one number. It may be NaN."""
    array = np.asarray(value)
    if array.size != 1 or array.dtype.kind not in "biuf":
        found = f"{array.size} values" if array.size != 1 else type(value).__name__
        raise ValueError(
            f"metric returned {found} where one number belongs; "
            "for the mean of a loss, pass partial(empirical_risk, loss)."
        )
    return float(array.item())


def generator(rng: int | np.random.Generator | None) -> np.random.Generator:
    """The source of randomness: a fresh one for None, or from a seed, or the one given."""
    try:
        return np.random.default_rng(rng)
    except (TypeError, ValueError):
        raise ValueError(
            f"rng must be a seed (an integer from 0 up) or a Generator, not {rng!r}."
        ) from None


def _indexes(columns: Mapping[str, object]) -> Iterator[tuple[str, Any]]:
    """The pandas indexes among `columns`, known by their methods so that pandas is not imported."""
    for name, values in columns.items():
        if isinstance(values, Mapping):
            yield from _indexes({f"{name}[{key!r}]": column for key, column in values.items()})
        elif hasattr(index := getattr(values, "index", None), "nlevels"):
            yield name, index


def _is_finite(value: Any) -> bool:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    real = isinstance(value, (int, float, Real)) and not isinstance(value, bool)  # Real is slow
    return real and abs(value) < math.inf


def _kind(array: np.ndarray) -> str:
    return {"U": "text", "M": "dates", "m": "durations"}.get(array.dtype.kind, "numbers")


def _vector(values: ArrayLike, name: str) -> np.ndarray:
    array = _array(values, name)
    if array.ndim != 1 and array.shape[1:] != (1,):
        raise ValueError(
            f"{name} has shape {array.shape}; pass a single column, one entry per row."
        )
    return array.reshape(-1)


def _array(values: ArrayLike, name: str) -> np.ndarray:
    """A non-empty array of one plain dtype."""
    array = values if type(values) is np.ndarray else _from_container(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty; pass at least one row.")
    if array.dtype.kind in "cV":
        raise ValueError(f"{name} has the dtype {array.dtype}; pass real numbers or text.")
    if array.dtype.kind == "S":
        return np.char.decode(array, "utf-8")
    if array.dtype.kind in "OT":
        return _from_objects(array, name).reshape(array.shape)
    return array


def _from_container(values: object, name: str) -> np.ndarray:
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise ValueError(
            f"{name} is of type {type(values).__name__}; pass a list or array in the rows' order."
        )
    if hasattr(values, "__array__"):
        if isinstance(values, np.ndarray) and np.ma.is_masked(values):
            _refuse_missing(np.ma.getmaskarray(values), name)
        return np.asarray(values)
    items = list(values)
    if items and isinstance(items[0], str):
        return np.fromiter(items, object)
    if items and hasattr(items[0], "iloc"):
        same_row_order(**{name: dict(enumerate(items))})
    try:
        array = np.array(items)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length; make them equally long.") from None
    # NumPy would quietly turn [1, nan, "a"] into ["1", "nan", "a"].
    return np.array(items, dtype=object) if array.dtype.kind in "US" else array


def _from_objects(array: np.ndarray, name: str) -> np.ndarray:
    items = array.ravel().tolist()
    types = set(map(type, items))
    if all(issubclass(kind, str) for kind in types):
        # Converting each distinct word once is several times faster than converting every row.
        index = {word: code for code, word in enumerate(dict.fromkeys(items))}
        return np.array(list(index), str).take(np.fromiter(map(index.get, items), np.intp))
    if all(issubclass(kind, bytes) for kind in types):
        return np.array([item.decode() for item in items])
    if all(issubclass(kind, Integral | np.bool_) for kind in types):
        if (whole := np.array(items)).dtype.kind not in "biu":
            raise ValueError(f"{name} holds integers beyond 64 bits; pass floats or text.")
        return whole
    if all(issubclass(kind, Number | np.bool_) and kind is not complex for kind in types):
        return np.array(items, dtype=np.float64)
    missing = [not isinstance(item, str) and str(item) in GAPS for item in items]
    _refuse_missing(np.reshape(missing, array.shape), name)
    found = " and ".join(sorted(kind.__name__ for kind in types))
    raise ValueError(f"{name} holds values of type {found}; pass only numbers or only text.")


def _floats(array: np.ndarray, name: str, infinite: bool, copy: bool) -> np.ndarray:
    if array.dtype.kind not in "biuf":
        raise ValueError(
            f"{name} holds {_kind(array)} such as {array.item(0)!r} where numbers belong; "
            "check the order of the arguments, or convert it to numbers."
        )
    array = array.astype(np.float64, copy=copy)
    if not np.isfinite(array).all():
        _refuse_missing(np.isnan(array), name)
        if not infinite:
            row = np.argwhere(np.isinf(array))[0, 0]
            raise ValueError(f"{name} is infinite at row {row}; drop or replace such values.")
    return array


def _refuse_missing(missing: np.ndarray, name: str) -> None:
    if missing.any():
        raise ValueError(
            f"{name} has missing values (NaN or null): {missing.sum()} of {missing.size}, "
            f"the first at row {np.argwhere(missing)[0, 0]}; drop those rows or fill them in."
        )
