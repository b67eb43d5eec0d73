"""Check a table's outline: its size, its header, and rows that are not data."""

import re
from collections.abc import Hashable
from typing import Any

import numpy as np
import pandas as pd
from pandas.api import types

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 1_000_000, 500, 20_000_000
SUMMARY_WORD = r"(?i)\s*((grand |sub)?totals?|sum|mean|average)\W*"
FOOT = 3  # how many of the last rows may be summaries


def as_frame(table: Any) -> pd.DataFrame:
    """Return the table as a pandas frame with one row of distinct names, or say what is wrong."""
    library, kind = type(table).__module__.partition(".")[0], type(table).__name__
    is_polars = (library, kind) == ("polars", "DataFrame")
    if not is_polars and not isinstance(table, pd.DataFrame):
        raise TypeError(f"table must be a pandas DataFrame or a polars one, not {library}.{kind}.")
    rows, columns = table.shape
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise ValueError(
            f"The table has {rows:,} rows and {columns} columns; the limits are {MAX_ROWS:,} rows, "
            f"{MAX_COLUMNS} columns and {MAX_CELLS:,} cells. Take a sample of the rows, or fewer "
            "columns."
        )
    if is_polars:  # to_pandas would need pyarrow
        table = pd.DataFrame({column.name: column.to_numpy() for column in table})
    if isinstance(table.columns, pd.MultiIndex):
        raise ValueError(
            "The columns are a MultiIndex, with several rows of names. Give each one name: "
            'table.columns = [" ".join(map(str, name)).strip() for name in table.columns]'
        )
    names = pd.Index([str(name) for name in table])
    if names.has_duplicates:
        raise ValueError(f"Two columns are called '{names[names.duplicated()][0]}'. Rename one.")
    return table


def is_name(given: Any) -> bool:
    return given is not None and (types.is_scalar(given) or isinstance(given, tuple))


def column(table: pd.DataFrame, name: Any, purpose: str) -> pd.Series:
    """Return the named column or level of the index, or say why there may be none."""
    if isinstance(name, Hashable) and name in table:
        return table[name]
    if is_name(name) and name in table.index.names:
        return pd.Series(table.index.get_level_values(name), table.index)
    given = repr(name) if is_name(name) else f"a {type(name).__name__}"
    message = f"{purpose} must name one of the columns {list(table)}, but is {given}."
    raise ValueError(f"{message} {_why_absent(table, str(name))}".strip())


def _why_absent(table: pd.DataFrame, name: str) -> str:
    def separator_in(cells: Any) -> str | None:
        for cell in map(str, cells):
            for mark in ";\t|, ":
                if mark in cell and name in [part.strip(' "') for part in cell.split(mark)]:
                    return mark
        return None

    for spelling in map(str, table):
        if spelling.strip().casefold() == name.strip().casefold():
            return f"Did you mean {spelling!r}? Capitals, spaces and types must match."
    if table.shape[1] == 1 and (mark := separator_in(table.columns)):
        return f"The file was not split into columns: read it with sep={mark!r}."
    top = table.head(20)
    for label, cells in zip(top.index, top.to_numpy(object), strict=True):
        line = [*(label if isinstance(label, tuple) else [label]), *cells]
        if name in [str(cell).strip() for cell in line] or separator_in(line) not in (None, " "):
            return (
                "That name is further down, so the file has a title or other lines above its "
                "header: read it with skiprows= the number of those lines."
            )
    return ""


def repeated_headers(table: pd.DataFrame) -> np.ndarray:
    """Mark the rows that repeat the column names, as where two files were joined."""
    same = np.ones(len(table), dtype=bool)
    for name in table:
        if same.any() and not str(name).startswith("Unnamed: "):
            same &= table[name].isin([str(name)]).to_numpy(bool)
    return same


def summary_rows(table: pd.DataFrame) -> np.ndarray:
    """Mark the last rows, if they are called a total or add up the rows above them."""
    marked = np.zeros(len(table), dtype=bool)
    filled = np.flatnonzero(table.notna().any(axis=1))
    for row in filled[FOOT:][-FOOT:]:
        above, cells = table.iloc[:row], table.iloc[row]
        places = [(above.index, table.index[row])]
        places += [(above[name], cell) for name, cell in cells.items()]
        is_called_so = any(
            isinstance(cell, str) and re.fullmatch(SUMMARY_WORD, cell) and cell not in set(others)
            for others, cell in places
        )
        numbers = above.select_dtypes("number").select_dtypes(exclude="timedelta")
        adds_up = [
            np.isclose(cells[name], values.sum(), rtol=1e-4, atol=0)
            for name, values in numbers.items()
            if pd.notna(cells[name]) and (values.abs() > 0).sum() > FOOT and cells[name] != 0
            if not values.eq(cells[name]).any()
        ]
        marked[row] = is_called_so or 2 * sum(adds_up) >= max(len(adds_up), 1)
    return marked
