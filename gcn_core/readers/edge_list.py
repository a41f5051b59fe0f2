"""The ways in which a table may hold one edge in each row."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from gcn_core.readers import cells as known
from gcn_core.readers.cells import counts_up, is_number
from gcn_core.readers.edge_columns import (
    column_choices,
    has_familiar_headings,
    has_headings,
)
from gcn_core.readers.edge_rows import Layout, read_edges
from gcn_core.readers.loaded import MOST_EDGES, MOST_NODES, Listing, Note, Options
from gcn_core.readers.ranking import Reading, wasted
from gcn_core.readers.table import (
    HEAD_ROWS,
    Row,
    Table,
    column,
    late_rows,
    listed,
    usual_width,
    width,
)


def as_edges(table: Table, options: Options) -> Iterator[Reading]:
    is_settled = table.form == "edges"
    if not is_settled:
        titles = table.lone_rows() if table.header is None else 0
        are_titles = titles > 0 and has_headings(table.head[titles:])
        table = table.skipping(titles if are_titles else 0).without_total()
    counted = options.header is None and _begins_with_counts(table)
    header = (counted or has_headings(table.head)) if options.header is None else options.header
    headings = _headings(table, header)
    body = table.head[header:]
    if is_settled and not table.linked:  # its first rows may all be names alone
        body = list(islice((row for row in table.rows() if len(row[1]) > 1), header, None))
        body = sorted(body, key=lambda row: -len(row[1]))[:HEAD_ROWS]
    size = max(len(headings), 3 * table.linked, *(width(cells) for _, cells in table.head + body))
    body = body if table.linked else body + late_rows(table, body, size)
    if is_settled and options.source is None and options.target is None:
        options = replace(options, source=0, target=1)
        options = replace(options, weight=2) if table.linked and options.weight is None else options
    plain = Layout(options, header, counted, headings, body, size)
    for columns, doubt, note in column_choices(headings, body, size, options):
        layout = replace(plain, columns=columns)
        rows = [["".join(cells[i : i + 1]) for i in columns] for _, cells in body]
        names = [name for row in rows for name in row[:2]]
        dropped = 0 if is_settled else doubt + _dropped(layout, rows)
        two_sided = _two_sided(layout, rows)
        layout = replace(layout, two_sided=bool(two_sided))
        yield Reading(table, partial(read_edges, layout=layout), note, names, dropped)
        if two_sided is None:
            note = Note("The two ends could also be two kinds of node, each numbered by itself.")
            read = partial(read_edges, layout=replace(layout, two_sided=True))
            yield Reading(table, read, note, names, dropped + 0.25)


def read_pairs(rows: list[Row], notes: list[Note], understood: Options) -> Listing:
    """For rows that another layout has turned into edges."""
    reading = next(as_edges(listed(rows, "edges", notes), Options("edges", header=False)))
    return replace(reading.read(reading.table), understood=understood)


def _dropped(layout: Layout, rows: list[list[str]]) -> float:
    edges = [row for row in rows if all(row[:2])]
    names = {name for row in rows for name in row[:2] if not is_number(name)}
    columns = [column(layout.body, i) for i in layout.unused]
    dropped = sum(
        0.5 if all(map(known.is_time, cells)) else 1 + (not names.isdisjoint(cells))
        for i, cells in zip(layout.unused, columns, strict=True)
        if i < layout.widest
    )
    stray = sum(width(cells) > layout.widest for _, cells in layout.body)
    unweighted = layout.columns[2] >= 0 and not all(row[2] for row in edges)
    alone = {row[0] or row[1] for row in rows if not all(row[:2])}
    is_needless = not edges or any(name in alone for edge in edges for name in edge[:2])
    lone = bool(alone) * (1 if is_needless else 0.25)
    return wasted(edges) + dropped + stray + 0.75 * unweighted + lone + 0.25 * (not rows)


def _two_sided(layout: Layout, rows: list[list[str]]) -> bool | None:
    """Whether user 1 and film 1 are two nodes. None, if they may be."""
    if layout.options.format or not layout.numbered:
        return layout.options.format == "two-sided"
    if known.PEOPLE & set(layout.kinds) and known.THINGS & set(layout.kinds):
        return True
    loops = sum(source == target for source, target, _ in rows)
    are_ratings = layout.columns[2] >= 0 and all(0 < known.value_of(row[2]) <= 10 for row in rows)
    is_timed = any(all(map(known.is_time, column(layout.body, i))) for i in layout.unused)
    is_likely = loops > 1 or (are_ratings and (loops or is_timed))
    return None if is_likely and len(rows) > 3 and layout.kinds[0] not in known.SOURCE else False


def _begins_with_counts(table: Table) -> bool:
    """Programming exercises begin with the number of nodes, and often that of the edges."""
    first = table.head[0][1]
    if len(first) > 2 or not all(cell.isdecimal() and len(cell) < 7 for cell in first):
        return False
    nodes, *edges = map(int, first)
    if len(table.head) < 4 or (edges and edges[0] < len(table.head) - 1):
        return False
    rows = [cells[:2] for _, cells in islice(table.rows(), 1, max(edges, default=MOST_EDGES) + 2)]
    names = {name for cells in rows for name in cells}
    fits = names <= set(map(str, range(min(nodes, MOST_NODES) + 1))) and nodes <= 2 * len(names)
    return edges in ([], [len(rows)]) and (len(names) == nodes or (fits and bool(edges)))


def _headings(table: Table, header: bool) -> list[str]:
    if not header:
        comment = list(table.comment)
        fits = comment and width(comment) == usual_width(table.head)
        return comment if fits and has_familiar_headings([(0, comment), *table.head]) else []
    first, body = table.head[0][1], table.head[1:]
    if usual_width(body) == len(first) + 1 and len(body) > 1 and counts_up(column(body, 0)):
        return ["", *first]  # R writes no heading above its row numbers
    return [] if all(map(is_number, first)) else first
