"""Read a column as numbers, labels or ids, as a spreadsheet in any country writes them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from math import nan
from typing import Any

import numpy as np

from ..asking import quoted
from ..naming import BOOLEANS, YES_OR_NO
from .table import MOST_BYTES, Column, as_cells, as_text

UNREADABLE = "\ufffd"  # stands for characters that were lost in some earlier decoding
# What programs write for no value, and a spreadsheet's errors, such as #DIV/0! and #SPILL!.
MISSING = re.compile(r"|NA|N/A|n/a|NaN|nan|<NA>|null|NULL|\?|#N/A|#NV|#[A-Z/0_]+[!?]")

# A column is searched as one text, a cell to a line, which is many times quicker than cell by cell.
NUMBER = re.compile(r"[-+−]?[$€£¥]?(\d[\d.,]*|[.,]\d+)([eE][-+]?\d+)?\s?[%€]?")
ORNAMENT = re.compile(r" *[$€£¥] *|^[ ']+| +(?=%|$)|(?<=\d)[ '’](?=\d{3}(?!\d))", re.M)
PRICE = re.compile(r"(?<=[$£¥])[1-9]\d{0,2},\d{3}(?![\d,])")  # $1,234 is no fraction
DATE = re.compile(r"(\d{4})[-/](\d\d?)(?:[-/](\d\d?))?(.*)")
EITHER = re.compile(r"^[-+]?[1-9]\d{0,2}[.,]\d{3}%?$", re.M)  # 1,234: a fraction, or thousands?
GROUPED = {
    decimal: re.compile(rf"^[-+]?[1-9]\d{{0,2}}(?:[{other}]\d{{3}})+(?:[{decimal}]\d*)?%?$", re.M)
    for decimal, other in (".,", ",.")
}
SHOWS_DECIMAL = {
    mark: re.compile(
        rf"^(?![-+]?[1-9]\d{{0,2}}(?:[{mark}]\d{{3}})+%?$).*[{mark}]\d+[^.,\n]*$", re.M
    )
    for mark in ".,"
}


def is_number(cell: Any) -> bool:
    """Whether a cell is or looks like a number, whatever its decimal mark."""
    if not isinstance(cell, str) or NUMBER.fullmatch(cell := cell.strip()):
        return True
    return len(cell) < 40 and NUMBER.fullmatch(_unadorned(cell)) is not None


def is_missing(cell: Any) -> bool:
    """Whether a cell stands for no value."""
    return bool(MISSING.fullmatch(cell.strip())) if isinstance(cell, str) else cell != cell


@dataclass(frozen=True)
class Numbers:
    """The numbers of `columns` that stand together, and so share a `decimal` mark."""

    columns: Sequence[Column]
    decimal: str | None = None
    separator: str = ""

    def read(self, column: Column, words: Mapping[str, float] = BOOLEANS) -> np.ndarray:
        """A number for each cell, or the first fault by its line."""
        if column.cells.dtype != object:
            values = column.cells.astype(np.float64, copy=False)
        else:
            text = self._with_points(column, _plain(column))
            values = _parsed(column, text, words)
            _refuse_mixed_percent(column, text, values)
            values = values[column.distinct[1]]
        if (absent := np.isnan(values)).any():
            row = int(absent.argmax())
            raise column.fault("missing" if is_missing(column.cells[row]) else "number", row)
        return values

    def _with_points(self, column: Column, text: str) -> str:
        """The column with decimal points, and nothing between the thousands."""
        marks = ".,"
        if self.decimal:
            marks = self.decimal
        elif either := EITHER.search(text):
            marks = _decimal_marks(text) or self._mark_beside("," in either[0])
            if len(marks) != 1:
                row = column.first_row(text.count("\n", 0, either.start()))
                raise column.fault("thousands", row, "decimal", [".", ","])
        return _pointed(text, marks)

    def _mark_beside(self, has_comma: bool) -> str:
        """The decimal mark for a column whose own cells, such as 1,234, do not show it."""
        marks = _decimal_marks(self._all)
        if any(column.cells.dtype.kind == "f" for column in self.columns) and self.separator:
            marks = "." + marks.strip(".")  # it was split as plain numbers with points
        if has_comma or re.search(r"\d\.\d{3},", self._all):
            return marks
        # Beside a column of 0,5, one of 1.234 may as well come from another program. And it is
        # where the comma is the decimal mark that semicolons part the cells.
        return "" if "," in marks or (self.separator == ";" and not marks) else "."

    @cached_property
    def _all(self) -> str:
        texts = [c for c in self.columns if c.cells.dtype == object and is_number(c.cells[0])]
        return "\n".join(map(_plain, texts))


def at_a_glance(column: Column) -> np.ndarray:
    """For a suggestion, which asks nothing: a number or NaN for each cell. 1,234 is a fraction."""
    if column.cells.dtype != object:
        return column.cells
    # A document is no number, and would take long to search.
    short = ("" if len(str(cell)) > 100 else cell for cell in column.cells)
    column = replace(column, cells=as_cells(short))
    text = _pointed(text := _plain(column), _decimal_marks(text) if EITHER.search(text) else ".,")
    return _parsed(column, text, YES_OR_NO)[column.distinct[1]]


def _pointed(text: str, marks: str) -> str:
    for decimal, other in (".,", ",."):
        if decimal in marks and other in text:
            text = GROUPED[decimal].sub(lambda m, o=other: m[0].replace(o, ""), text)  # type: ignore[misc]
    return text.replace(",", ".")


def _parsed(column: Column, text: str, words: Mapping[str, float]) -> np.ndarray:
    """The value of each distinct cell, or NaN."""
    pairs = zip(column.distinct[0], text.replace("%", "e-2").split("\n"), strict=True)
    return np.array([_number(t, words) if isinstance(c, str) else c for c, t in pairs], float)


def _refuse_mixed_percent(column: Column, text: str, values: np.ndarray) -> None:
    for number, cell in enumerate(text.split("\n") if "%" in text else ()):
        if "%" not in cell and abs(values[number]) > 1:
            raise column.fault("percent", column.first_row(number))


def _plain(column: Column) -> str:
    """The distinct cells that are text, a line each; a number leaves its line empty."""
    cells = [cell if isinstance(cell, str) else "" for cell in column.distinct[0]]
    text = "\n".join(cells)
    if text.count("\n") >= len(cells):
        text = "\n".join(" ".join(cell.split()) for cell in cells)
    return _unadorned(text)


def _unadorned(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).replace("−", "-").replace("\u200b", "")
    if not any(mark in text for mark in "$€£¥ '’"):
        return text
    return ORNAMENT.sub("", PRICE.sub(lambda price: price[0].replace(",", ""), text))


def _decimal_marks(text: str) -> str:
    """Those that some cell proves: 0,5 proves the comma, and so does 1.234.567."""
    return "".join(
        mark
        for mark, other in (".,", ",.")
        if (mark in text and SHOWS_DECIMAL[mark].search(text))
        or (other in text and re.search(rf"[{other}]\d{{3}}[{other}]", text))
    )


def _number(cell: str, words: Mapping[str, float]) -> float:
    try:
        return nan if "_" in cell else float(cell)  # float takes 1_0 for ten
    except ValueError:
        return words.get(cell.strip().casefold(), nan)


def texts(column: Column) -> list[str]:
    """The distinct cells as text, without the spaces around them."""
    return [unicodedata.normalize("NFC", as_text(cell).strip()) for cell in column.distinct[0]]


def labels(column: Column) -> list[str]:
    """The `texts` of a column of names, of which none may be missing."""
    found = texts(column)
    for number, label in enumerate(found):
        if MISSING.fullmatch(label):
            raise column.fault("missing", column.first_row(number))
        if UNREADABLE in label:  # two labels may have become one
            raise column.fault("garbled", column.first_row(number))
    return found


def per_row(column: Column, names: Sequence[str]) -> np.ndarray:
    """Each row's name, given those of the distinct cells. An array pads each to the longest."""
    longest = max(names, key=len)
    if len(longest) > 100 and len(longest) * len(column.cells) > MOST_BYTES // 4:
        raise column.fault("long_label", column.first_row(names.index(longest)))
    return np.array(names)[column.distinct[1]]


def ids(column: Column) -> list[str]:
    """The `labels` of ids or groups. After a gap, pandas writes 7 as 7.0."""
    return [
        re.sub(r"^(\d+)\.0$", r"\1", name) if name.endswith(".0") else name
        for name in labels(column)
    ]


def truth(column: Column, numbers: Numbers) -> np.ndarray:
    """Numbers, or else classes as text in one spelling each."""
    if column.cells.dtype != object:
        return numbers.read(column)
    found = labels(column)
    are_numbers = list(map(is_number, found))
    if all(are_numbers) or (len(found) > 20 and np.mean(are_numbers) > 0.8):
        is_code = all(label.isdigit() for label in found) and any(map(_is_padded, found))
        return per_row(column, found) if is_code else numbers.read(column)
    commonest_last = np.argsort(np.bincount(column.distinct[1])[::-1], kind="stable")
    usual = {found[~i].casefold(): found[~i] for i in commonest_last.tolist()}
    if len(usual) == 2:
        return per_row(column, respelt(found, list(usual.values())))
    for number, label in enumerate(found):
        if label != (other := usual[label.casefold()]) and len(label) > 2:  # a and A may differ
            raise column.fault("spelling", column.first_row(number), other=quoted([other]))
    return per_row(column, found)


def _is_padded(numeral: str) -> bool:
    """Whether a number would lose some of it, as of 007 or of twenty digits."""
    return len(numeral) > 15 or (len(numeral) > 1 and numeral[0] == "0")


def respelt(names: list[str], classes: Sequence[str]) -> list[str]:
    """The names, with the capitals that `classes` have."""
    usual = {label.casefold(): label for label in classes}
    if len(usual) < len(classes):
        return names
    return [usual.get(name.casefold(), name) for name in names]


def words_in(column: Column) -> set[str]:
    """Its cells that are neither numbers, booleans nor gaps, in lower case."""
    found = texts(column) if column.cells.dtype == object else ()
    words = {text.casefold() for text in found if not is_number(text) and not is_missing(text)}
    return words - BOOLEANS.keys()


def times(column: Column) -> np.ndarray:
    """Numbers, or dates with the year first: 01/02/2024 is January in one country only."""
    found = labels(column)
    if all(map(is_number, found)):
        return Numbers([column]).read(column)
    dates = []
    for number, text in enumerate(found):
        try:
            year, month, day, rest = DATE.fullmatch(text).groups()  # type: ignore[union-attr]
            date = datetime.fromisoformat(f"{year}-{month:0>2}-{day or 1:0>2}{rest}")
        except (AttributeError, ValueError):
            raise column.fault("date", column.first_row(number), "time") from None
        dates.append(date.replace(tzinfo=None) - (date.utcoffset() or timedelta()))
    return np.array(dates, "datetime64[us]")[column.distinct[1]]
