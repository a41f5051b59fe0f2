"""A sheet of an xlsx workbook, as a table."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice, pairwise
from typing import Any

from gcn_core.errors import GraphError
from gcn_core.readers.cells import is_number
from gcn_core.readers.edge_columns import has_familiar_headings
from gcn_core.readers.guards import library_errors
from gcn_core.readers.loaded import MOST_EDGES, MOST_NODES, Note
from gcn_core.readers.spelling import composed
from gcn_core.readers.splitting import PLAIN_COMMENT
from gcn_core.readers.table import Row, Table, column, filled, head_of
from gcn_core.readers.text import shortened

MOST_UNPACKED = 30 * 2**20
MOST_PARTS = 1000
MOST_ROWS = MOST_EDGES + MOST_NODES + 100
MOST_CELLS = 500_000
MOST_OTHER_TAGS = 200_000  # styles and shared strings, which openpyxl loads whole
LAST_ROW, MOST_SPANNED_CELLS = 2**20, 5_000_000  # counting the empty ones in between


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_sheet(data: bytes, preferred: re.Pattern[str], *, of_edges: bool = True) -> Table:
    """The visible sheet that fits best: by its title, then by what it holds, then by its place."""
    import openpyxl  # slow to import, and seldom needed

    with library_errors("xlsx"), warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about features that it leaves out
        book = openpyxl.load_workbook(
            _unpacked(data), read_only=True, data_only=True, keep_links=False
        )
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheets.sort(key=lambda sheet: not preferred.search(sheet.title))
        tops = {sheet: list(islice(_rows(sheet), 12)) for sheet in sheets[:20]}

    def misfit(sheet: Any) -> tuple[bool, bool, int]:
        is_list = all(filled(cells) == 1 for _, cells in tops[sheet])
        signs = _signs_of_edges(tops[sheet])
        return is_list, not preferred.search(sheet.title), -signs if of_edges else signs

    used = sorted(filter(tops.get, tops), key=misfit)
    head = head_of(_rows(used[0]) if used else iter(()))
    notes = []
    if len(used) > 1:
        notes.append(Note("Only the sheet “{name}” was read.", name=shortened(used[0].title)))
    return Table(lambda: _rows(used[0]), head, None, notes)


def _signs_of_edges(rows: list[Row]) -> int:
    """2 for the headings of an edge list or a matrix, 1 for two columns that share names."""
    for top, (_, cells) in enumerate(rows[:4]):
        beside = {next(filter(None, other)) for _, other in rows[top + 1 :]}
        is_matrix = len({cell for cell in cells if not is_number(cell)} & beside) > 2
        if has_familiar_headings(rows[top:]) or is_matrix:
            return 2
    columns = [{cell for cell in column(rows, i) if "." not in cell} for i in range(6)]
    return int(any(3 * len(one & other) > len(one | other) for one, other in pairwise(columns)))


def _unpacked(data: bytes) -> io.BytesIO:
    """A measured, uncompressed copy: a part cannot then be larger than it says."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        parts = {part.filename: part for part in archive.infolist()}.values()
        if len(parts) > MOST_PARTS or sum(part.file_size for part in parts) > MOST_UNPACKED:
            raise _too_large()
        cells = sheet_tags = other_tags = 0
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("the other methods cannot be unpacked a piece at a time")
            with archive.open(part) as file:
                content = file.read(part.file_size)
            tags = content.count(b"<") - content.count(b"</")
            if "worksheets/" in part.filename:
                cells += content.count(b"<c ") + content.count(b"<c>")
                sheet_tags += tags
            elif "media/" not in part.filename:
                other_tags += tags
            if (
                content.count(b"<row") > MOST_ROWS
                or cells > MOST_CELLS
                or sheet_tags > 4 * MOST_CELLS
                or other_tags > MOST_OTHER_TAGS
            ):
                raise _too_large()
            plain.writestr(part.filename, content)
    return copy


def _rows(sheet: Any) -> Iterator[Row]:
    sheet.reset_dimensions()  # the size that a sheet declares may be wrong, or huge
    spanned = 0
    with library_errors("xlsx"):
        for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
            spanned += len(values)
            if line > LAST_ROW or spanned > MOST_SPANNED_CELLS:
                raise _too_large()
            if values:
                cells = ["" if value is None else _text(value) for value in values]
                if any(cells) and not PLAIN_COMMENT.match(cells[0] or "x"):
                    yield line, cells


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return composed(str(value).strip())


def _too_large() -> GraphError:
    return GraphError(
        "The workbook is over the limit of 110,000 rows, 500,000 cells or 30 MB unpacked. "
        "Save the sheet as CSV."
    )
