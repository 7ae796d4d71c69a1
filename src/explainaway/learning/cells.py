"""Matching headings to variables and cells to states, however people spell them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING

import numpy as np
from immutabledict import immutabledict

from explainaway.distribution import States
from explainaway.errors import InvalidInput, listing
from explainaway.learning.trials import MISSING, Codes, Trials, require_trials

if TYPE_CHECKING:
    import pandas as pd

_BLANKS = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "?"}
_BLANK_TO_PANDAS = {"None", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "#N/A", "<NA>"}
# In "1,000" the comma may or may not be a decimal one.
_NUMBER = re.compile(r"[-+]?(?:\d+|\d*(?:\.\d+|,(?!\d{3}$)\d+))(?:e[-+]?\d{1,3})?", re.ASCII)


def _tidy(text: str) -> str:
    """Without stray spaces, or the apostrophe that keeps a formula text in a spreadsheet."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return re.sub(r"^'(?=[=+\-@])", "", spaced)


def _folded(text: str) -> str:
    return _tidy(unicodedata.normalize("NFKC", text)).casefold()


def is_blank(text: str) -> bool:
    return _folded(text) in _BLANKS


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(_folded(text)))


def _numeric(text: str) -> Hashable:
    folded = _folded(text)
    return Decimal(folded.replace(",", ".")) if is_number(text) else folded


_SPELLINGS: tuple[Callable[[str], Hashable], ...] = (str, _tidy, _folded, _numeric)


class Names:
    """Finds a name by the strictest spelling that matches any, unless that matches several."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = tuple(names)
        self._places: list[dict[Hashable, int | None]] = [{} for _ in _SPELLINGS]
        for spell, places in zip(_SPELLINGS, self._places, strict=True):
            for at, key in enumerate(map(spell, self.names)):
                places[key] = None if key in places else at

    def find(self, text: str) -> int | None:
        for spell, places in zip(_SPELLINGS, self._places, strict=True):
            if (key := spell(text)) in places:
                return places[key]
        return None

    def code(self, text: str) -> int | None:
        """A state's index, or MISSING. A word for a blank is one only if no state is called so."""
        found = self.find(text)
        return MISSING if found is None and is_blank(text) else found


def columns_of(headings: Sequence[str], variables: Names) -> dict[str, int]:
    """The column of each variable that has one."""
    columns: dict[str, int] = {}
    for column, heading in enumerate(headings):
        if (found := variables.find(heading)) is not None:
            if (name := variables.names[found]) in columns:
                raise InvalidInput(
                    f"Columns {columns[name] + 1} and {column + 1} are both headed {name}. "
                    "Rename or remove one."
                )
            columns[name] = column
    return columns


def coded_column(
    name: str, states: Sequence[str], cells: Sequence[str], rows: Sequence[object]
) -> Codes:
    """`rows` says what to call each cell's row in a message."""
    known, codes = Names(states), dict[str, int]()
    for cell in dict.fromkeys(cells):
        if (code := known.code(cell)) is None:
            raise InvalidInput(
                f"Row {rows[cells.index(cell)]}, column {name}: “{cell.strip()[:60]}” is not one "
                f"of its states, which are {listing(states, 40)}."
            )
        codes[cell] = code
    return np.fromiter(map(codes.__getitem__, cells), np.int32, len(cells))


def as_trials(data: Trials | pd.DataFrame, states: States) -> Trials:
    """Take the columns of a DataFrame that are variables. Messages name rows by its index."""
    if isinstance(data, Trials):
        return data
    import pandas as pd

    if not isinstance(data, pd.DataFrame):
        raise InvalidInput("The data must be a DataFrame, or the result of read_trials.")
    headings = [str(heading) for heading in data.columns]
    if not (columns := columns_of(headings, Names(states))):
        raise InvalidInput(
            f"No column is a variable. The columns are {listing(headings)}, and the variables "
            f"are {listing(states)}."
        )
    require_trials(len(data), len(columns))
    coded = []
    for name, at in columns.items():
        column = data.iloc[:, at]
        blanks = column.isna().tolist()
        cells = ["" if blank else str(cell) for cell, blank in zip(column, blanks, strict=True)]
        if any(blanks) and not isinstance(column.dtype, pd.CategoricalDtype):
            _refuse_swallowed_state(name, set(states[name]) - set(cells))
        coded.append(coded_column(name, states[name], cells, data.index.tolist()))
    return Trials(immutabledict({name: states[name] for name in columns}), np.column_stack(coded))


def _refuse_swallowed_state(name: str, unseen: set[str]) -> None:
    for state in unseen & _BLANK_TO_PANDAS:
        raise InvalidInput(
            f"The column {name} has missing values and never the state {state}, which pandas "
            "reads as missing. Read the file with read_trials, or with keep_default_na=False."
        )
