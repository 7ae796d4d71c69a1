"""Reading a block of cells from the clipboard.

A title, a header of state names and leading labels may come along. Names that match the table
decide where the numbers go; otherwise the block starts at the cell that has the cursor.
"""

import csv
import re
from collections.abc import Sequence
from itertools import product

from explainaway import typed
from explainaway.editing.tables import Cells, row_in_words
from explainaway.errors import InvalidInput, TooLarge, listing
from explainaway.network import Network

MAX_PASTED = 2**22  # characters

# A comma that cannot be a decimal one, as in "0.3,0.7", "1,0,0" or "yes,no".
_COMMA_BETWEEN_CELLS = r',[ "]|[%"],|[./,]\d*,|,\d*\.|[^\W\d],'


def read_block(network: Network, name: str, text: str, row: int, column: int) -> Cells:
    states = network[name].states
    lines = _split(text)
    is_column = len(lines) == len(states) and not any(_is_word(line[-1]) for line in lines)
    if is_column and not network[name].parents and len({len(line) for line in lines}) == 1:
        lines = [list(line) for line in zip(*lines, strict=True)]  # a prior, written downwards
    lines, columns = _without_header(lines, states)
    if not lines:
        raise InvalidInput("The clipboard has no numbers in it.")
    if len({len(line) for line in lines}) > 1:
        raise InvalidInput("The pasted rows differ in length.")
    words = max(
        (at + 1 for line in lines for at, c in enumerate(line[:-1]) if _is_word(c)), default=0
    )
    width = len(columns) if columns else len(lines[0]) - words
    labels = [line[:-width] for line in lines]
    rows = _labelled_rows(network, name, labels) or range(row, row + len(lines))
    if not columns:
        first = 0 if width == len(states) else column
        columns = list(range(first, first + width))
    if width > len(lines[0]):
        raise InvalidInput(f"The header names {width} states, but the rows are shorter.")
    return {
        at: dict(zip(columns, map(typed.probability, line[-width:]), strict=True))
        for at, line in zip(rows, lines, strict=True)
    }


def _split(text: str) -> list[list[str]]:
    if len(text) > MAX_PASTED:
        raise TooLarge(f"At most {MAX_PASTED:,} characters can be pasted at once.")
    lines = text.removeprefix("\ufeff").splitlines()
    separator = next((own for own in "\t;" if own in text), None)
    if not separator and re.search(_COMMA_BETWEEN_CELLS, text):
        separator = ","
    if separator:
        try:
            cells = [
                [own.strip() for own in line] for line in csv.reader(lines, delimiter=separator)
            ]
        except csv.Error as error:
            raise InvalidInput(f"The clipboard cannot be read as a table: {error}.") from None
    elif "1,0" in text.split() and set(text.split()) <= {"0,1", "1,0"}:
        raise InvalidInput(
            "“1,0” could be one number or two. Put tabs or semicolons between cells."
        )
    else:
        cells = [
            re.sub(r"\s*([%/])", r"\1", " ".join(line.split())).replace("/ ", "/").split()
            for line in lines
        ]
    cells = [line for line in cells if any(line)]
    used = [at for line in cells for at, cell in enumerate(line) if cell]
    margins = slice(min(used, default=0), max(used, default=0) + 1)
    return [line[margins] for line in cells]


def _is_word(cell: str) -> bool:
    return not re.fullmatch(r"[-+\d\s.,%/]*(?:(?<=\d)[eE][-+]?\d+)?", cell)


def _without_header(
    lines: list[list[str]], states: Sequence[str]
) -> tuple[list[list[str]], list[int]]:
    """The lines of numbers, and their columns if a header names them."""
    places = {spell(own): at for spell in (str.casefold, str) for at, own in enumerate(states)}
    columns: list[int] = []
    for first, line in enumerate(lines):
        found = [places.get(cell, places.get(cell.casefold())) for cell in line[-len(states) :]]
        named = [place for place in found if place is not None]
        # States named 0 and 1 make a header only beside a word, since 0, 1 is also a row.
        if len(set(named)) == len(states) and not set(line) <= {"0", "1"}:
            columns = named
        elif any(
            re.match(r"[-+.,]?\d", cell) and not re.search(r"[^\W\d]{2}", cell) for cell in line
        ):
            return lines[first:], columns
        elif named:
            width = min(len(states), sum(not _is_word(cell) for cell in lines[-1]))
            if found[-len(named) :] != named or len(set(named)) < width:
                raise InvalidInput(f"The header does not match the states, {listing(states)}.")
            columns = named
    return [], columns


def _labelled_rows(network: Network, name: str, labels: list[list[str]]) -> list[int]:
    """The rows that the labels name: by the parents' states, or in the table's own words."""
    if not labels[0] or not network[name].parents:
        return []
    known: dict[tuple[str, ...], int] = {}
    rows = list(enumerate(product(*network.states(network[name].parents).values())))
    for spelling in (str.casefold, str):  # the exact spelling wins
        for row, states in rows:
            known[tuple(map(spelling, states))] = row
            known[(spelling(row_in_words(network, name, row)),)] = row
    found = [known.get(tuple(own), known.get(tuple(map(str.casefold, own)))) for own in labels]
    named = [row for row in found if row is not None]
    if len(set(named)) < len(labels):
        odd = labels[found.index(None)] if None in found else None
        reason = f"“{listing(odd)}” is not a row of {name}" if odd else "A row is there twice"
        raise InvalidInput(
            f"{reason}. Label rows by the parents' states, or copy just the numbers."
        )
    return named
