"""Every way to read a text: each notation gives tables, and each table has several layouts."""

from collections.abc import Iterator
from dataclasses import replace

from gcn_core.errors import GraphError
from gcn_core.readers.edge_list import as_edges
from gcn_core.readers.loaded import Listing, Options
from gcn_core.readers.matrix import as_grid, as_matrix
from gcn_core.readers.neighbours import as_edge_index, as_neighbours
from gcn_core.readers.notation import IGNORED, tables_in
from gcn_core.readers.ranking import Reading, best_of, cost
from gcn_core.readers.table import Table


def read_text(text: str, options: Options) -> Listing:
    return read_tables(list(tables_in(text, options)), options)


def read_tables(tables: list[Table], options: Options) -> Listing:
    readings: list[Reading] = []
    refusals = []
    for table in tables:
        try:
            readings += list(_readings(table, options))
        except GraphError as refusal:  # such as a column that only another notation has
            refusals.append(refusal)
    if refusals and not any(cost(reading) < IGNORED / 2 for reading in readings):
        raise refusals[0]
    return best_of(readings)


def _readings(table: Table, options: Options) -> Iterator[Reading]:
    """A layout that is named is the only one tried, however badly it fits."""
    if options.header is None:
        options = replace(options, header=table.header)
    if table.header is None:
        table = table.skipping(table.plain_titles()).without_units()
    if options.format and table.form not in (None, options.format):
        table = replace(table, doubt=table.doubt + 2)
    has_columns = (options.source, options.target, options.weight) != (None, None, None)
    form = options.format or table.form or ("edges" if has_columns else None)
    grid = table if form in ("neighbours", "edges", "two-sided") else as_grid(table)
    if form in (None, "matrix", "two-sided-matrix"):
        yield from as_matrix(grid, options, is_named=bool(form))
    if form in (None, "neighbours"):
        yield from as_neighbours(table, options, is_named=bool(form))
    if form in (None, "edge-index"):
        yield from as_edge_index(grid, is_named=bool(form))
    if form in (None, "edges", "two-sided"):
        yield from as_edges(table, replace(options, format=options.format or table.form))
