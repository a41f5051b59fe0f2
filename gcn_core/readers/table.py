"""Rows of text cells, from a text file or a sheet. Only the first rows are held at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, islice, takewhile

from gcn_core.errors import GraphError
from gcn_core.readers.cells import (
    MISSING,
    SURE_SOURCE,
    SURE_TARGET,
    TOTAL,
    is_number,
    mostly_numbers,
    word,
)
from gcn_core.readers.loaded import Note
from gcn_core.readers.text import shortened

Row = tuple[int, list[str]]  # the line, and its cells; at least one of them is filled

HEAD_ROWS, HEAD_CELLS = 60, 30_000
MOST_TITLES = 10


class OneWay(list[str]):
    """The cells of a row that was written with an arrow."""


@dataclass(frozen=True)
class Table:
    rows: Callable[[], Iterator[Row]]  # each call starts again at the top
    head: list[Row]  # the first rows, from which the layout is worked out
    separator: str | None  # None in a workbook
    notes: list[Note]  # reading the rows may add to these
    comment: Sequence[str] = ()  # the cells of the last comment above the rows
    other_separator: str | None = None  # one that cuts the lines just as evenly
    # What the notation has settled already, and what it costs to believe it.
    form: str | None = None
    header: bool | None = None
    linked: bool = False  # drawn with dashes or arrows, so that a third cell is a weight
    notation: str | None = None
    doubt: float = 0
    quoted: frozenset[str] = frozenset()  # names that are beyond doubt, whatever they hold
    if_close: Note | None = None  # what to say if another notation wins narrowly

    def sample(self) -> Table:
        return replace(self, rows=lambda: islice(self.rows(), HEAD_ROWS), notes=[])

    def skipping(self, titles: int) -> Table:
        """Without its first rows, and without the empty columns to the left of the others."""
        head = self.head[titles:]
        first = head[0][0]
        indents = [next(i for i, cell in enumerate(cells) if cell) for _, cells in head]
        margin = min(indents) if len(head) > 1 else 0

        def trimmed(rows: Iterable[Row]) -> Iterator[Row]:
            rest = dropwhile(lambda row: row[0] < first, rows)
            if not margin:
                return rest
            return (
                (line, cells if any(cells[:margin]) else cells[margin:]) for line, cells in rest
            )

        notes = [title_note(*row) for row in self.head[:titles]]
        return replace(
            self,
            rows=lambda: trimmed(self.rows()),
            head=list(trimmed(head)),
            notes=self.notes + notes,
        )

    def without_units(self) -> Table:
        """Without a row such as ,,km under the headings."""
        if len(self.head) < 3:
            return self
        (_, headings), (line, cells), *below = self.head
        units = [cell for cell in cells if cell not in MISSING]
        if any(map(is_number, headings[:100] + units[:100])) or filled(cells) > filled(headings):
            return self
        measures = [cell for i, cell in enumerate(cells[:100]) if mostly_numbers(column(below, i))]
        are_bracketed = all(unit[0] + unit[-1] in ("()", "[]", "（）") for unit in units)
        has_no_node = not cells[0] or (units and (cells[0] in MISSING or are_bracketed))
        if not (has_no_node and any(measures) and (are_bracketed or set(units) <= set(measures))):
            return self
        text = shortened(" ".join(filter(None, cells)))
        return replace(
            self,
            rows=lambda: (row for row in self.rows() if row[0] != line),
            head=[self.head[0], *below],
            notes=[
                *self.notes,
                Note("Line {line} was skipped as units: {text}", line=line, text=text),
            ],
        )

    def changed(self, change: Callable[[list[str]], list[str]]) -> Table:
        def rows() -> Iterator[Row]:
            return ((line, change(cells)) for line, cells in self.rows())

        return replace(self, rows=rows, head=head_of(rows()))

    def without_total(self) -> Table:
        """Without a last row of sums. The note on it comes when the rows have been read."""
        (top, headings), notes = self.head[0], list(self.notes)

        def is_total(line: int, cells: list[str]) -> bool:
            name, sums = cells[0], list(filter(None, cells[1:]))
            if line == top or name.lower().replace(" ", "").rstrip(":：") not in TOTAL:
                return False
            # In a matrix, a node that is called Total has gaps, or no grand total in its corner.
            is_node = name in headings and (cells[-1] == "1" or "" in cells[1:-1])
            is_node = is_node or cells[-1] in ("0", "0.0")
            return bool(sums) and all(map(is_number, sums)) and not is_node

        def rows() -> Iterator[Row]:
            held: list[Row] = []
            for row in self.rows():
                yield from held
                if not (held := [row] if is_total(*row) else []):
                    yield row
            for line, _ in held:
                if (note := Note("Line {line} was skipped as a total.", line=line)) not in notes:
                    notes.append(note)

        return replace(self, rows=rows, head=head_of(rows()), notes=notes)

    def lone_rows(self) -> int:
        """How many rows at the top hold one cell, above a row that holds more."""
        lone = len(list(takewhile(lambda row: filled(row[1]) == 1, self.head)))
        if lone == len(self.head):
            return 0
        below = self.head[lone][1]
        is_corner = lone and not self.head[lone - 1][1][0] and self.head[lone - 1][1][-1] in below
        return lone - bool(is_corner) if lone <= MOST_TITLES else 0

    def plain_titles(self) -> int:
        """How many rows at the top cannot belong to the table under them."""
        for count, (line, cells) in enumerate(self.head[: MOST_TITLES + 1]):
            names, starts = cells[1 : width(cells)], column(self.head[count + 1 :], 0)
            if count and not cells[0] and len(names) > 1 and names == starts:  # of a matrix
                return count
            if names_both_ends(cells):
                above = self.head[:count]
                apart = bool(above) and line > above[-1][0] + 1
                if apart or all(filled(other) != filled(cells) for _, other in above):
                    return count
        count = 0
        while count < min(MOST_TITLES, len(self.head) - 1) and self._is_title(count):
            count += 1
        return count

    def _is_title(self, index: int) -> bool:
        (line, cells), below = self.head[index], self.head[index + 1 :]
        texts = [cell for cell in cells if cell]
        usual = usual_width(below)
        if usual < 2 or len(texts) == usual or is_number(texts[0]):
            return False
        if any(not set(texts).isdisjoint(other) for _, other in below):
            return False
        if len(texts) == 1:
            return " " in texts[0] or below[0][0] > line + 1
        could_be_edge = len(texts) == 2 or (len(texts) == 3 and is_number(texts[2]))
        return self.separator == " " and not could_be_edge


def listed(rows: list[Row], form: str | None = None, notes: Sequence[Note] = ()) -> Table:
    """Rows that came from no table. If their form is known, they have no headings."""
    rows = [row for row in rows if any(row[1])]
    header = False if form else None
    return Table(
        lambda: iter(rows), head_of(iter(rows)), None, list(notes), form=form, header=header
    )


def title_note(line: int, cells: Sequence[str]) -> Note:
    text = shortened(" ".join(filter(None, cells)))
    return Note("Line {line} was skipped as a title: {text}", line=line, text=text)


def head_of(rows: Iterator[Row]) -> list[Row]:
    head: list[Row] = []
    size = 0
    for row in rows:
        head.append(row)
        size += len(row[1])
        if len(head) == HEAD_ROWS or (size > HEAD_CELLS and len(head) > 2):
            break
    if not head:
        raise GraphError("The file is empty, so it has no nodes.")
    return head


def late_rows(table: Table, body: Sequence[Row], size: int) -> list[Row]:
    """For each column that `body` leaves blank, the first row further down that fills it."""
    blank = {i for i in range(min(size, 100)) if MISSING.issuperset(column(body, i))}
    found = []
    for line, cells in islice(table.rows(), len(table.head), None) if blank else ():
        if late := {i for i in blank if i < len(cells) and cells[i] not in MISSING}:
            found.append((line, cells))
            blank -= late
    return found


def filled(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def width(cells: Sequence[str]) -> int:
    """Up to the last filled cell."""
    return next((i for i in range(len(cells), 0, -1) if cells[i - 1]), 0)


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(size for _, cells in rows if (size := width(cells)) > 1)
    return widths.most_common(1)[0][0] if widths else 1


def column(rows: Sequence[Row], index: int) -> list[str]:
    return [cells[index] for _, cells in rows if index < len(cells) and cells[index]]


def names_both_ends(cells: Sequence[str]) -> bool:
    words = {word(cell) for cell in cells[:100]}
    return bool(words & SURE_SOURCE and words & SURE_TARGET)


def wrong_width(line: int, found: int, expected: int) -> GraphError:
    return GraphError(
        "Line {line} has the wrong number of cells: {found} instead of {expected}. "
        "Check the separator, and put quotes around a name or number that contains it.",
        line=line,
        found=found,
        expected=expected,
    )
