"""The cells of an Excel workbook, as text."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl

from explainaway.effort import report
from explainaway.errors import BadFile, ExplainAwayError, TooLarge

MAX_UNPACKED_BYTES = 2**28
MAX_SHEET_CELLS = 2**24  # empty ones too, up to the last of each row


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except ExplainAwayError:
        raise
    except Exception:  # openpyxl has no error of its own for a damaged file
        raise BadFile(
            "It is damaged, or is not an Excel workbook. Save it as .xlsx or CSV."
        ) from None


def worksheets(data: bytes) -> list[tuple[str, Iterator[list[str]]]]:
    """Each visible sheet's title and rows. A formula gives the value that was saved with it."""
    with _reading():
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
        if unpacked > MAX_UNPACKED_BYTES:
            raise TooLarge(f"Unpacked, it is past the limit of {MAX_UNPACKED_BYTES // 2**20} MiB.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        return [(own.title, _rows(own)) for own in book.worksheets if own.sheet_state == "visible"]


def _rows(sheet: Any) -> Iterator[list[str]]:
    claimed, cells = sheet.max_row, 0
    sheet.reset_dimensions()  # some writers state too few rows, and the rest would be dropped
    with _reading():
        for number, row in enumerate(sheet.iter_rows(values_only=True)):
            if (cells := cells + len(row)) > MAX_SHEET_CELLS:
                raise TooLarge(f"{sheet.title} is past the limit of {MAX_SHEET_CELLS:,} cells.")
            report(number / claimed if claimed else 0)
            yield ["" if cell is None else str(cell) for cell in row]
