"""Trials from a CSV or Excel file: a header that names variables, and then a row for each trial."""

from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from immutabledict import immutabledict

from explainaway.distribution import States
from explainaway.errors import BadFile, InvalidInput, TooLarge, listing
from explainaway.files import FilePath, read_bytes, require_size
from explainaway.formats.tabular import HEADER_WITHIN, Row, Table, in_text, in_workbook, width_of
from explainaway.learning.cells import Names, coded_column, columns_of, is_blank, is_number
from explainaway.learning.trials import MISSING, Trials, all_states, require_trials
from explainaway.network import Network
from explainaway.problems import Level

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


class TrialFile(NamedTuple):
    trials: Trials
    ignored: list[str]  # the other headings


def read_trials(path: FilePath, models: Network | Level | Mapping[str, Level]) -> Trials:
    """Read the columns that are variables of this network, this level or these rivals."""
    listed = models.values() if isinstance(models, Mapping) else [models]
    states = all_states(own.network if isinstance(own, Level) else own for own in listed)
    return parse_trials(read_bytes(path), PurePath(path).name, states).trials


def parse_trials(data: bytes, name: str, states: States) -> TrialFile:
    require_size(len(data), name)
    try:
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise BadFile("It is an old or a protected workbook. Save it as .xlsx or CSV.")
        is_workbook = data.startswith(b"PK\x03\x04")
        table = (in_workbook if is_workbook else in_text)(data, states)
        if table is None:
            raise BadFile(
                f"None of its first {HEADER_WITHIN} rows names a variable. It needs a header "
                f"with some of {listing(states)}, and then a row for each trial."
            )
        return _trials(table, states, may_shift=not is_workbook)
    except (BadFile, InvalidInput, TooLarge) as error:
        kind = TooLarge if isinstance(error, TooLarge) else BadFile
        raise kind(f"Cannot read trials from {name}. {error}") from None


def _without_remarks(
    rows: Iterator[Row], places: list[int], is_padded: bool
) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each trial's number, cells and values.

    A row without values is a missed trial, so that the rest stay in step with the file. Units and
    totals at either end are not, nor is a comment that stops short of the values.
    """
    waiting: list[Row] = []
    last: list[str] | None = None

    def missed(example: list[str], is_end: bool) -> Iterator[tuple[int, list[str], list[str]]]:
        for number, row in waiting:
            is_short = is_padded and len(row) <= min(places)
            filled = (
                own
                for own, usual in zip(row, example, strict=False)
                if is_number(usual) and not is_blank(own)
            )
            telling = next(filled, None)
            is_odd = (
                is_short and row[0] != example[0] if telling is None else not is_number(telling)
            )
            if not (is_odd and (is_end or is_short)):
                yield number, row, [""] * len(places)
        waiting.clear()

    for number, row in rows:
        own = [row[at] if at < len(row) else "" for at in places]
        if not any(map(str.strip, own)):
            waiting.append((number, row))
            require_trials(len(waiting), len(row))
            continue
        if waiting:
            yield from missed(row, is_end=last is None)
        yield number, row, own
        last = row
    if last:
        yield from missed(last, is_end=True)


def _trials(table: Table, states: States, *, may_shift: bool) -> TrialFile:
    _, header = table.header
    columns = columns_of(header, Names(states))
    places, width = list(columns.values()), len(header)
    headings = [header[at] for at in places]
    # As when the variable Reward has the state reward.
    could_be_values = all(
        Names(states[n]).find(header[at]) is not None for n, at in columns.items()
    )
    numbers, cells = list[int](), [list[str]() for _ in places]
    same: dict[str, str] = {}  # keeps one copy of each text
    for number, row, own in _without_remarks(table.rows, places, may_shift):
        if may_shift and any(map(str.strip, row[width:])):
            raise BadFile(
                f"Row {number} has {len(row)} cells, and the header has {width}. Give every "
                "column a heading, and put quotes around a cell with the separator in it."
            )
        if row == header and width_of(row) > len(own) if could_be_values else own == headings:
            continue
        numbers.append(number)
        require_trials(len(numbers), len(places))
        for column, cell in zip(cells, own, strict=True):
            column.append(same.setdefault(cell, cell))
    coded = [
        coded_column(n, states[n], own, numbers) for n, own in zip(columns, cells, strict=True)
    ]
    if not numbers or all((column == MISSING).all() for column in coded):
        raise BadFile(f"There are no values below the header in row {table.header[0]}.")
    trials = Trials(immutabledict({n: states[n] for n in columns}), np.column_stack(coded))
    return TrialFile(
        trials, [h.strip() for at, h in enumerate(header) if at not in places and h.strip()]
    )
