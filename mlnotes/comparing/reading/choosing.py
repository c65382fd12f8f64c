"""Which columns does a model's name mean?"""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..._support.asking import UnclearInput, quoted
from ..._support.naming import YES_OR_NO, column_classes, matching
from ..._support.tables import cells
from ..._support.tables.table import Column, Table, as_text
from ...metrics._probabilities import adds_up
from .choices import Models
from .files import OTHER_ENCODINGS

WORD = re.compile(r"[^\W\d_]+|\d+|.")
MOST_CLASSES = 5000  # that may each have a column
FIRST_ROWS = 200  # by which columns are told apart; every row of a chosen one is checked


class Place(NamedTuple):
    """One column of a table, or one for each class."""

    table: int
    columns: tuple[int, ...]


def holds_names(column: Column) -> bool:
    """Whether it could be an id or a group: it has words or whole numbers, and no fractions."""
    first = map(as_text, column.cells[:FIRST_ROWS].tolist())
    return not any(cells.is_number(c) and re.search(r"[.,]\d*[1-9]|e-", c) for c in first)


def is_unique(column: Column) -> bool:
    """Whether no two rows have the same cell."""
    first = column.cells[:FIRST_ROWS].tolist()
    return len(set(first)) == len(first) and len(column.distinct[0]) == len(column.cells)


def counts_rows(column: Column) -> bool:
    """Whether it runs 0, 1, 2 or 1, 2, 3."""
    start = as_text(column.cells[0]).strip()
    if start not in ("0", "1"):
        return False
    try:
        return bool((np.diff(column.cells.astype(np.float64)) == 1).all())
    except ValueError:
        return False


def first_numbers(column: Column) -> np.ndarray:
    """The values of its first rows: NaN where it is no finite number, yes or no."""
    first = cells.at_a_glance(column.take(slice(FIRST_ROWS)))
    return np.where(np.isinf(first), np.nan, first)


def classes_in(truth: Column | None) -> list[str]:
    """The labels in a column, without a check; none if they are too many to be classes."""
    if truth is None or len(np.unique(first_numbers(truth) % 1)) > FIRST_ROWS / 4:
        return []
    found = [] if len(truth.distinct[0]) > MOST_CLASSES else cells.texts(truth)
    return sorted({label for label in found if not cells.is_missing(label)})


def class_columns(
    table: Table, labels: Sequence[str], taken: Collection[Column] = ()
) -> dict[str, tuple[int, ...]]:
    """Columns whose headings differ only in a class, under the name of what the headings share."""
    families: dict[tuple[str, str], dict[int, str]] = {}
    values = {i: first_numbers(c) for i, c in enumerate(table.columns) if labels and c not in taken}
    for index in (i for i, first in values.items() if np.isnan(first).mean() < 0.5):
        words = WORD.findall(table.header[index][:100])
        for start, end in combinations(range(min(len(words), 16) + 1), 2):
            ends = "".join(words[:start]), "".join(words[end:])
            families.setdefault(ends, {})[index] = "".join(words[start:end])
    found: dict[str, tuple[int, ...]] = {}
    # Of "p" + "_cat" and "p_" + "cat", the one that shares more comes first.
    for ends, family in sorted(families.items(), key=lambda item: -len("".join(item[0]))):
        if len(family) < max(len(labels), 2):
            continue
        columns = _one_for_each_class(family, labels, values)
        if columns and not any(set(columns) & set(other) for other in found.values()):
            name = "".join(ends).strip("._-:()[]= ") or "probabilities"
            while name in found or name in table.header:
                name += "*"
            found[name] = columns
    return dict(sorted(found.items(), key=lambda item: item[1]))


def _one_for_each_class(
    family: Mapping[int, str], labels: Sequence[str], values: Mapping[int, np.ndarray]
) -> tuple[int, ...]:
    """Those that name the labels, or add up to 1; y may lack a class that has a column."""
    fractions = tuple(i for i in family if (np.nan_to_num(values[i]) % 1).any())
    try:
        classes = column_classes([f"{core} " for core in family.values()], len(family), labels)
        named = tuple(i for i, label in zip(family, classes, strict=True) if label in labels)
    except UnclearInput:
        named = ()
    for columns in (named, tuple(sorted({*named, *fractions}))):
        if len(columns) > 1 and are_probabilities([values[i] for i in columns]):
            return columns
    return named if len(named) > 1 else ()


def are_probabilities(columns: Sequence[np.ndarray]) -> bool:
    """Whether most rows add up to 1."""
    return bool(adds_up(np.column_stack(columns)).mean() > 0.5)


def could_predict(column: Column, labels: Sequence[str]) -> bool:
    """Whether most of its filled cells are labels or numbers, and it does not number the rows."""
    first = [as_text(cell).strip() for cell in column.cells[:FIRST_ROWS].tolist()]
    known = {label.casefold() for label in labels} | YES_OR_NO.keys()
    fits = [c.casefold() in known or cells.is_number(c) for c in first if not cells.is_missing(c)]
    return sum(fits) > len(fits) / 2 and not counts_rows(column)


def find_models(
    tables: Sequence[Table], models: Models, labels: Sequence[str], taken: Collection[Column]
) -> dict[str, list[Place]]:
    """Each model's place in each of its runs. A column of several files gives a model for each."""
    found: dict[str, list[Place]] = {}
    for name in models:
        meant = models[name] if isinstance(models, Mapping) else str(name)
        by_table: dict[str, list[Place]] = {}
        for place in _find(tables, meant, labels, taken):
            by_table.setdefault(tables[place.table].name, []).append(place)
        for own, places in by_table.items():
            called = name if len(by_table) == 1 else own if len(models) == 1 else f"{own}:{name}"
            if called in found or places in found.values():
                raise UnclearInput("named_twice", "models", column=quoted([name]))
            found[called] = places
    return found


def _find(
    tables: Sequence[Table],
    meant: str | Sequence[str],
    labels: Sequence[str],
    taken: Collection[Column],
) -> list[Place]:
    """By column, by the name of a table, or by "table:column"."""
    within = [Place(i, _columns(table, meant, labels, taken)) for i, table in enumerate(tables)]
    if places := [place for place in within if place.columns]:
        free = [
            p for p in places if not any(tables[p.table].columns[i] in taken for i in p.columns)
        ]
        if not free:
            raise UnclearInput("named_twice", "models", column=quoted([meant]))
        return free
    for index, table in enumerate(tables if isinstance(meant, str) else ()):
        if table.name and matching(str(meant), [table.name, table.source]):
            places.append(Place(index, _only_model(table, tables, labels, taken)))
        elif (name := in_table(str(meant), table)) and (
            own := _columns(table, name, labels, taken)
        ):
            places.append(Place(index, own))
    if not places:
        raise no_column(tables, [meant] if isinstance(meant, str) else meant, "models")
    return places


def in_table(name: str, table: Table) -> str | None:
    """The column of "file:column", if the file is this table."""
    starts = (f"{own}:" for own in (table.name, table.source) if own)
    return next((name.removeprefix(start) for start in starts if name.startswith(start)), None)


def _columns(
    table: Table, meant: str | Sequence[str], labels: Sequence[str], taken: Collection[Column]
) -> tuple[int, ...]:
    found = [table.find(name) for name in ([meant] if isinstance(meant, str) else meant)]
    if all(found):
        return tuple(table.columns.index(column) for column in found)
    if not isinstance(meant, str):
        return ()
    families = class_columns(table, labels, taken)
    return next((list(families.values())[i] for i in matching(meant, [*families])), ())


def _only_model(
    table: Table, tables: Sequence[Table], labels: Sequence[str], taken: Collection[Column]
) -> tuple[int, ...]:
    """The one column, or set of class columns, of a file that could be its predictions."""
    if table.log:
        options = {name: _columns(table, name, labels, taken) for name in table.log.scores}
    else:
        options = class_columns(table, labels, taken) or {
            column.name: (index,)
            for index, column in enumerate(table.columns)
            if column not in taken
            and could_predict(column, labels)
            and not is_shared(column, tables)
        }
    if len(options) != 1:
        choices = [f"{table.name}:{name}" for name in options or table.header]
        raise UnclearInput(
            "which_column", "models", choices, source=table.source, all=quoted(choices, 30)
        )
    return next(iter(options.values()))


def is_shared(column: Column, tables: Sequence[Table]) -> bool:
    """Whether it is an id, or a fact about the cases, that another table has too."""
    if not holds_names(column) or len(column.distinct[0]) <= 2:
        return False
    others = (
        c for table in tables for c in table.columns if c is not column and c.name == column.name
    )
    own = np.sort(column.cells.astype(str))
    return any(np.array_equal(own, np.sort(other.cells.astype(str))) for other in others)


def no_column(tables: Sequence[Table], names: Sequence[str], argument: str) -> UnclearInput:
    """An error that lists the columns that there are."""
    found = headings(tables)
    shown = {"name": quoted(names), "all": quoted(found, 30)}
    assumed = next((table.encoding for table in tables if table.encoding), None)
    if assumed and not "".join(names).isascii():
        return UnclearInput("garbled_header", "encoding", OTHER_ENCODINGS, assumed=assumed, **shown)
    source = tables[0].source if len(tables) == 1 else ""
    return UnclearInput("no_column", argument, found, source=source, **shown)


def headings(tables: Sequence[Table]) -> list[str]:
    """The names of all the columns, each once."""
    return list(dict.fromkeys(name for table in tables for name in table.header))


def columns_named(tables: Sequence[Table], name: str | None, argument: str) -> list[Place]:
    """The column `name` of each table that has one, or that of one file as "file:column"."""
    if name is None:
        return []
    for spelt in ([str(name)] * len(tables), [in_table(str(name), table) for table in tables]):
        found = [
            own is not None and table.find(own) for table, own in zip(tables, spelt, strict=True)
        ]
        if any(found):
            return [Place(i, (tables[i].columns.index(c),)) for i, c in enumerate(found) if c]
    raise no_column(tables, [name], argument)


def columns_at(tables: Sequence[Table], places: Sequence[Place]) -> list[Column]:
    """All the columns of these places."""
    return [tables[place.table].columns[index] for place in places for index in place.columns]
