"""Trials from a CSV or Excel file: a header that names variables, and then a row for each trial."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath
from typing import NamedTuple

import numpy as np
from immutabledict import immutabledict

from explainaway.distribution import States
from explainaway.effort import report, spend
from explainaway.errors import BadFile, InvalidInput, TooLarge, listing
from explainaway.files import FilePath, read_bytes, require_size
from explainaway.learning.cells import Names, coded_column, columns_of
from explainaway.learning.trials import MISSING, Trials, all_states, require_trials
from explainaway.network import Network
from explainaway.problems import Level

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
MAX_LINES = 2**21  # empty ones too
MAX_COLUMNS = 2**14
_HEADER_WITHIN = 100  # rows that are not empty
_END = "\0end"  # a quotation that is never closed swallows this

Row = tuple[int, list[str]]


class TrialFile(NamedTuple):
    trials: Trials
    ignored: list[str]  # the other headings


@dataclass(frozen=True)
class _Table:
    """One way to read a file: a separator, or a worksheet."""

    label: str
    header: Row
    rows: Iterator[Row]
    rank: tuple[int, bool]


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
        table = (_worksheet if is_workbook else _separated)(data, states)
        if table is None:
            raise BadFile(
                f"None of its first {_HEADER_WITHIN} rows names a variable. It needs a header "
                f"with some of {listing(states)}, and then a row for each trial."
            )
        return _trials(table, states, may_shift=not is_workbook)
    except (BadFile, InvalidInput, TooLarge) as error:
        kind = TooLarge if isinstance(error, TooLarge) else BadFile
        raise kind(f"Cannot read trials from {name}. {error}") from None


def _worksheet(data: bytes, states: States) -> _Table | None:
    from explainaway.formats.workbook import worksheets  # openpyxl is slow to import

    tables = [t for title, rows in worksheets(data) if (t := _table(title, rows, states))]
    if len(filled := [table for table in tables if table.rank[1]]) > 1:
        titles = listing(table.label for table in filled)
        raise BadFile(f"Several sheets hold trials: {titles}. Save one of them alone.")
    return max(filled or tables, key=lambda table: table.rank, default=None)


def _separated(data: bytes, states: States) -> _Table | None:
    """The separator is the one that shows the most variables, with values below them."""
    from explainaway.formats.text import decode

    text = decode(data)
    tables = [t for own in "\t;,| " if (t := _table(own, _records(text, own), states))]
    return max(tables, key=lambda table: table.rank, default=None)


def _records(text: str, separator: str) -> Iterator[list[str]]:
    file = io.StringIO(text)
    lines = (line.strip() + "\n" for line in file) if separator == " " else file
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                break
            if reader.line_num % 4096 == 0:
                report(file.tell() / len(text))
            start = reader.line_num + 1
            yield cells
    except csv.Error:
        pass
    raise BadFile(f"Line {start} opens a quotation that is never closed, or has a huge cell.")


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        spend(1)
        if number > MAX_LINES or len(cells) > MAX_COLUMNS:
            raise TooLarge(
                f"It is past the limit of {MAX_LINES:,} rows or {MAX_COLUMNS:,} columns."
            )
        if any(map(str.strip, cells)):
            yield number, cells


def _table(label: str, rows: Iterable[list[str]], states: States) -> _Table | None:
    """The header is the first row with the most variables, unless it is only a title."""
    variables, filled, top = Names(states), _filled(rows), list[Row]()
    try:
        top.extend(islice(filled, _HEADER_WITHIN))
    except (BadFile, TooLarge) as error:  # perhaps only this separator is wrong
        filled = _raising(error)
    found = [
        {c: n for c, cell in enumerate(cells) if (n := variables.find(cell)) is not None}
        for _, cells in top
    ]
    most = max((len(set(own.values())) for own in found), default=0)
    if not most:
        return None
    known = {at: Names(states[variables.names[at]]) for own in found for at in own.values()}

    def shape(at: int) -> tuple[dict[int, int], int]:
        return found[at], _width(top[at][1])

    def has_values_below(at: int) -> bool:
        below = next((own for own in range(at + 1, len(top)) if top[own][1] != top[at][1]), None)
        if below is None or (found[below] and shape(at)[1] == 1 < shape(below)[1]):
            return False
        cells = top[below][1]
        codes = [known[n].code(cells[c]) for c, n in found[at].items() if c < len(cells)]
        return bool(codes) and None not in codes

    first, *later = (at for at, own in enumerate(found) if len(set(own.values())) == most)
    # A header that comes again is no title, or the trials between the two would be lost.
    later = [at for at in later if shape(at) != shape(first)]
    likeliest = later[0] if later and shape(first)[1] == 1 else first
    at = next(filter(has_values_below, [first, *later[:1]]), likeliest)
    return _Table(label, top[at], chain(top[at + 1 :], filled), (most, has_values_below(at)))


def _width(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _raising(error: Exception) -> Iterator[Row]:
    yield from ()
    raise error


def _trials(table: _Table, states: States, *, may_shift: bool) -> TrialFile:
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
    for number, row in table.rows:
        if may_shift and any(map(str.strip, row[width:])):
            raise BadFile(
                f"Row {number} has {len(row)} cells, and the header has {width}. Give every "
                "column a heading, and put quotes around a cell with the separator in it."
            )
        own = [row[at] if at < len(row) else "" for at in places]
        is_footer = may_shift and len(row) <= min(places)
        is_header = row == header and _width(row) > len(own) if could_be_values else own == headings
        if is_footer or is_header:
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
