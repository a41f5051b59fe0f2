"""A table that is an adjacency matrix. Only its non-zero cells are kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from gcn_core.errors import GraphError
from gcn_core.readers.assemble import as_number
from gcn_core.readers.cells import GAPS, INDEX, NAME, TOTAL, Numbers, counts_up, is_number, word
from gcn_core.readers.edge_columns import has_familiar_headings
from gcn_core.readers.guards import check_listed
from gcn_core.readers.loaded import Edge, Listing, Note, Options, check_size, unless_zero
from gcn_core.readers.ranking import Reading
from gcn_core.readers.table import Row, Table, column, names_both_ends, width, wrong_width
from gcn_core.readers.text import shortened

WIDEST_EDGE_LIST = 10  # a wider table of numbers is a matrix, even if it is not square
ZEROS = frozenset(["0", "0.", "0.0", "0,0", "0.00", "0.000000000000000000e+00"])
ONES = frozenset(["1", "1.", "1.0", "1.000000000000000000e+00"])
_TICKS = dict.fromkeys(["x", "✓", "✔", "√", "y", "yes", "true", "是"], "1")
_TICKS |= dict.fromkeys(["n", "no", "false", "否"], "0")
_INFINITY = re.compile(r"\+?(∞|inf(inity)?|\\infty|oo|無窮大?|无穷大?)", re.IGNORECASE)
SQUARE = Note(
    "The table is a square of numbers, so it was read as an adjacency matrix, not as an edge list."
)


@dataclass(frozen=True)
class Shape:
    names: list[str] | None  # above the columns
    named_rows: bool
    size: int


def as_grid(table: Table) -> Table:
    """A table as a matrix would have it: names first, then numbers, with no sizes or sums."""
    first, size = table.head[0][1], width(table.head[-1][1])
    has_sizes = len(first) == 2 and first[0] == str(size) and size > 3
    table = table.skipping(1 if has_sizes else table.lone_rows()).without_total()
    first, head = table.head[0][1], list(table.head)
    while len(head) > width(first) > 2 and _is_remark(head[-1][1]) and _is_row(head[1][1]):
        head.pop()  # so that the matrix is recognised, and the error can name what is below it
    table, body = replace(table, head=head), head[1:]
    marks = {cell for _, cells in body for cell in cells[1:]} - GAPS
    ticks = {mark: _TICKS[mark.lower()] for mark in marks if mark.lower() in _TICKS}
    if len(first) > 2 and 0 < len(marks) == len(set(ticks.values())):
        top = first if not set(first[1:]) <= marks | GAPS else None
        start = int(not set(column(body, 0)) <= marks)  # a node may be called x
        table = table.changed(
            lambda row: row if row == top else row[:start] + [ticks.get(c, c) for c in row[start:]]
        )
    return _names_first(table) if len(first) > 3 and not any(map(is_number, first)) else table


def _is_row(cells: list[str]) -> bool:
    return width(cells) > 2 and all(map(_is_entry, cells[1:100]))


def _is_remark(cells: list[str]) -> bool:
    entries = list(filter(None, cells[1:100]))
    return 2 * sum(map(_is_entry, entries)) <= len(entries) if entries else not is_number(cells[0])


def _names_first(table: Table) -> Table:
    first = table.head[0][1]
    last = len(first) - 1
    columns = [column(table.head[1:], i) for i in range(len(first))]
    worded = [i for i, cells in enumerate(columns) if cells and not any(map(_is_entry, cells))]
    if not worded or worded[1:] not in ([], [last]) or any(r[1][last + 1 :] for r in table.head):
        return table
    key, *remarks = worded
    unused = [0] if word(first[0]) in INDEX and counts_up(columns[0]) else []
    if (remarks or word(first[last]) in TOTAL) and {first[last], *columns[last]}.isdisjoint(
        columns[key]
    ):
        unused.append(last)
    order = [key, *(i for i in range(len(first)) if i != key and i not in unused)]
    binary = {cell for i in order[1:] for cell in columns[i]} <= GAPS | ZEROS | ONES
    is_named = not remarks and len(first) > 4 and word(first[key]) in NAME | {""}
    is_sure = binary or is_named or _name_the_same(columns[key], first)
    if not (key or unused) or (
        (key or remarks) and (not is_sure or has_familiar_headings(table.head))
    ):
        return table
    if names := ", ".join(first[i] for i in unused if first[i]):
        table.notes.insert(0, Note("Columns not used: {names}.", names=shortened(names)))
    return table.changed(lambda row: [row[i] for i in order if i < len(row)] + row[len(first) :])


def shape_of(table: Table, header: bool | None) -> Shape:
    first, below = table.head[0][1], table.head[1:]
    starts = column(below, 0)
    worded = _all_worded(below)
    longest = max((width(cells) for _, cells in below), default=0)
    if header is None:
        blank_corner = not first[0] and len(set(filter(None, first))) == width(first) - 1 > 0
        blank_corner = blank_corner and (worded or set(starts) <= set(first) or counts_up(starts))
        header = blank_corner or not all(map(_is_entry, first[1:])) or _numbered_on_top(table)
        is_listed = bool(starts) and set(starts) <= set(first)
        header = header or (is_listed and not _is_entry(first[0]))
        header = header or (starts == first and all(len(c) == len(first) + 1 for _, c in below))
    if not header:
        named = not _is_entry(first[0]) and (worded or not below)
        longest = max(longest, width(first))
        if table.separator and min(len(cells) for _, cells in table.head) > longest:
            longest += len(table.head) == longest + 1 - named  # the last column is all gaps
        return Shape(None, named, longest - named)
    names = first[: width(first)]
    if not names[0]:
        return Shape(names[1:], True, len(names) - 1)
    if longest == len(names) + 1:  # nothing stands in the corner
        return Shape(names, True, len(names))
    named = worded or (not _is_entry(names[0]) and _name_the_same(starts, names[1:]))
    return Shape(names[named:], named, len(names) - named)


def _is_entry(cell: str) -> bool:
    return cell in GAPS or is_number(cell) or _INFINITY.fullmatch(cell) is not None


def _name_the_same(starts: list[str], names: list[str]) -> bool:
    return len(set(starts)) == len(starts) > 0 and set(starts) <= set(names)


def _all_worded(rows: list[Row]) -> bool:
    starts = column(rows, 0)
    return bool(starts) and not any(map(_is_entry, starts))


def _count_rows(table: Table, most: int) -> int:
    return sum(1 for _ in islice(table.rows(), most))


def _numbered_on_top(table: Table) -> bool:
    """pandas calls the columns 0, 1, 2, ..., which leaves one row too many for a square."""
    first = table.head[0][1][: width(table.head[0][1])]
    size = len(first)
    return size > 2 and counts_up(first) and _count_rows(table, size + 2) == size + 1


def as_matrix(table: Table, options: Options, is_named: bool) -> Iterator[Reading]:
    dropped = 0 if is_named else _misfit(table, options.header)
    if dropped is not None:
        shape = shape_of(table, options.header)
        names = [*(shape.names or []), *column(table.head[1:] * shape.named_rows, 0)]
        # Its rows may be numbered and its columns named, so only the words among them are judged.
        words = [name for name in names[:100] if not is_number(name)]
        note = Note("This could also be an adjacency matrix.")
        yield Reading(table, partial(_listing, shape=shape, options=options), note, words, dropped)


def _misfit(table: Table, header: bool | None) -> float | None:
    """A full diagonal is unusual in a matrix, and so are missing rows. None, if it is none."""
    first, starts = table.head[0][1], column(table.head[1:], 0)
    familiar = names_both_ends(first) or (width(first) <= 3 and has_familiar_headings(table.head))
    if familiar and (len(starts) < 2 or not _name_the_same(starts, first)):
        return None
    if len(table.head) == 1 and not first[0] and width(first) > 3:  # cut off after its names
        return 0
    shape = shape_of(table, header)
    body = table.head[shape.names is not None :]
    grid = [cells[shape.named_rows :][: min(shape.size, 100)] for _, cells in body]
    entries = [cell for cells in grid for cell in cells]
    words = sum(not _is_entry(cell) for cell in entries)
    if not entries or 4 * words > len(entries):
        return None
    binary, square = set(entries) <= GAPS | ZEROS | ONES, len(grid) == shape.size
    if shape.names and shape.named_rows:
        worded, cornered = _all_worded(body), not first[0]
        matching = _name_the_same(starts, shape.names) and not counts_up(starts)
        has_zeros = not ZEROS.isdisjoint(entries) and len(set(starts)) == len(starts)
        if (
            (matching and (shape.size > 1 or cornered))
            or (cornered and (shape.size > 3 or square or worded))
            or (has_zeros and worded and (shape.size > 2 or set(entries) == {"0", "1"}))
        ):
            return 0 if square or worded else 0.5
    if shape.size > WIDEST_EDGE_LIST:
        return 0 if len(grid) > 2 else 3.5
    is_ragged = table.separator and any(len(cells) < shape.size for cells in grid[:-1])
    if shape.size < 2 or len(grid) < 2 or (is_ragged and not binary):
        return None
    diagonal = [cells[i] for i, cells in enumerate(grid) if i < len(cells)]
    hollow = all(cell in GAPS or cell in ZEROS or _INFINITY.fullmatch(cell) for cell in diagonal)
    if square and not is_ragged:
        lopsided = grid != [list(cells) for cells in zip(*grid, strict=False)]
        return (not (binary or hollow)) * (0.5 + lopsided / 4) + 2 * (words > 1)
    return (
        1 if (shape.size > 2 and binary) or (shape.size > 3 and len(grid) > 2 and hollow) else None
    )


def _listing(table: Table, shape: Shape, options: Options) -> Listing:
    check_size(nodes=shape.size)
    header = shape.names is not None
    if shape.names and "" in shape.names:
        raise GraphError("Line {line}: a column of the matrix has no name.", line=table.head[0][0])
    starts, cells, gaps = _entries(table, shape)
    empty = Note("Empty or NA cells, read as no edge: {count}.", count=gaps)
    notes = table.notes + unless_zero(empty)
    if options.format == "two-sided-matrix" or (not options.format and _two_sided(shape, starts)):
        rows = [name if shape.named_rows else f"r{i}" for i, (_, name) in enumerate(starts, 1)]
        columns = shape.names or [f"c{j + 1}" for j in range(shape.size)]
        across = [(i, len(rows) + j, given, line) for i, j, given, line in cells]
        notes.append(Note("The rows and the columns were read as two kinds of node."))
        return Listing(
            rows + columns, across, notes, Options("two-sided-matrix", table.separator, header)
        )
    if len(starts) != shape.size:
        raise GraphError(
            "A matrix must be square, but this one is {rows} × {columns}. The file may be cut off.",
            rows=len(starts),
            columns=shape.size,
        )
    if options.format is None and not (header and shape.named_rows):
        notes.append(SQUARE)
    names, places = _nodes(shape, starts)
    if shape.names and names != shape.names:
        notes.append(Note("Rows and columns have different names, so they were paired in order."))
    if not header and not shape.named_rows:
        notes.append(Note("The matrix has no names, so its nodes are numbered from 0."))
    edges = [(places[i], j, given, line) for i, j, given, line in cells]
    understood = Options("matrix", table.separator, header)
    return Listing(names, edges, notes, understood, tuple(table.head[0][1]))


def _entries(table: Table, shape: Shape) -> tuple[list[tuple[int, str]], list[Edge], int]:
    """Each row's line and first cell; the non-zero cells; the number of gaps."""
    header, skip = shape.names is not None, shape.named_rows
    numbers = Numbers(cell for _, cells in table.head[header:] for cell in cells[skip:])
    expected = shape.size + skip
    starts: list[tuple[int, str]] = []
    entries: list[Edge] = []
    gaps = 0
    for row, (line, cells) in enumerate(islice(table.rows(), header, None)):
        check_size(nodes=row + 1)
        is_apart = row >= shape.size > 0 and (
            line > starts[-1][0] + 1 or any(cells[1:]) or not skip
        )
        if is_apart and _is_remark(cells):
            raise GraphError(
                "Line {line} stands below the matrix, and is no row of it: “{text}”. "
                "Delete it and any lines after it.",
                line=line,
                text=shortened(" ".join(filter(None, cells))),
            )
        if any(cells[expected:]) or (len(cells) < expected and table.separator):
            raise wrong_width(line, min(len(cells), max(width(cells), expected)), expected)
        starts.append((line, cells[0]))
        values = cells[skip:expected]
        gaps += values.count("") + shape.size - len(values)
        for j, cell in [(j, cell) for j, cell in enumerate(values) if cell and cell not in ZEROS]:
            if cell in GAPS:
                gaps += 1
            elif cell[-1] > "9" and _INFINITY.fullmatch(cell):
                raise GraphError(
                    "Line {line} holds {value}, as a table of distances does. "
                    "In an adjacency matrix, write 0 where there is no edge.",
                    line=line,
                    value=cell,
                )
            elif as_number(given := numbers.standard(cell, line)) != 0:
                entries.append((row, j, given, line))
        check_listed(len(entries) - shape.size)
    return starts, entries, gaps


def _two_sided(shape: Shape, starts: list[tuple[int, str]]) -> bool:
    """People × clubs: no row is named like a column, and neither side is merely counted off."""
    rows, columns = [name for _, name in starts], shape.names or []
    if not (shape.named_rows and rows and all(rows) and columns):
        return False
    is_counted = len(rows) == len(columns) and (counts_up(rows) or _counted_off(columns))
    return set(_folded(rows)).isdisjoint(_folded(columns)) and not is_counted


def _counted_off(names: list[str]) -> bool:
    return counts_up([re.sub("^[VX]", "", name) for name in names])  # R's own are V1, V2, ...


def _folded(names: list[str]) -> list[str]:
    return [name.casefold() for name in names]


def _nodes(shape: Shape, starts: list[tuple[int, str]]) -> tuple[list[str], list[int]]:
    """The names, and the node that each row belongs to."""
    in_order = list(range(shape.size))
    if not shape.named_rows:
        return shape.names or [str(i) for i in in_order], in_order
    row_names = [name for _, name in starts]
    if shape.names is None or row_names == shape.names:
        return row_names, in_order
    unused = {name: i for i, name in enumerate(shape.names)}
    if unused.keys() != set(row_names) and _folded(row_names) == _folded(shape.names):
        return row_names, in_order
    if unused.keys().isdisjoint(row_names):
        if _counted_off(shape.names):
            return row_names, in_order
        if counts_up(row_names):
            return shape.names, in_order
    places = []
    for line, name in starts:
        if name not in unused:
            raise GraphError(
                "Line {line}: the row “{name}” has no column of its own. "
                "A matrix needs the same names on its rows and its columns.",
                line=line,
                name=shortened(name),
            )
        places.append(unused.pop(name))
    return shape.names, places
