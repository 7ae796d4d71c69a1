"""Finding the table of trials in a file: its separator or its sheet, and its header."""

import csv
import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice

from explainaway.distribution import States
from explainaway.effort import report, spend
from explainaway.errors import BadFile, TooLarge, listing
from explainaway.learning.cells import Names

MAX_LINES = 2**21  # empty ones too
MAX_COLUMNS = 2**14
HEADER_WITHIN = 100  # rows that are not empty
_END = "\0end"  # a quotation that is never closed swallows this

Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Table:
    """One way to read a file: a separator, or a worksheet."""

    label: str
    header: Row
    rows: Iterator[Row]
    rank: tuple[int, bool]


def in_workbook(data: bytes, states: States) -> Table | None:
    from explainaway.formats.workbook import worksheets  # openpyxl is slow to import

    tables = [t for title, rows in worksheets(data) if (t := _table(title, rows, states))]
    if len(filled := [table for table in tables if table.rank[1]]) > 1:
        titles = listing(table.label for table in filled)
        raise BadFile(f"Several sheets hold trials: {titles}. Save one of them alone.")
    return max(filled or tables, key=lambda table: table.rank, default=None)


def in_text(data: bytes, states: States) -> Table | None:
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


def _table(label: str, rows: Iterable[list[str]], states: States) -> Table | None:
    """The header is the first row with the most variables, unless it is only a title."""
    variables, filled, top = Names(states), _filled(rows), list[Row]()
    try:
        top.extend(islice(filled, HEADER_WITHIN))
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
        return found[at], width_of(top[at][1])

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
    return Table(label, top[at], chain(top[at + 1 :], filled), (most, has_values_below(at)))


def width_of(cells: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in cells)


def _raising(error: Exception) -> Iterator[Row]:
    yield from ()
    raise error
