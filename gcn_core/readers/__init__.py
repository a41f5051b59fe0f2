"""Reading a graph from a file. The format is recognised from the content."""

import gzip
import re
from dataclasses import dataclass, replace
from io import BytesIO
from os import PathLike
from pathlib import Path

from gcn_core.errors import N_, GraphError, chosen
from gcn_core.readers import neighbours
from gcn_core.readers.arrays import is_array, read_array
from gcn_core.readers.edge_columns import has_headings
from gcn_core.readers.edge_list import read_edge_list
from gcn_core.readers.foreign import refuse_foreign, refuse_lookalikes
from gcn_core.readers.guards import library_errors
from gcn_core.readers.loaded import MOST_BYTES, Loaded, Note, Options, check_size
from gcn_core.readers.matrix import as_grid, could_be_matrix, is_matrix, read_matrix
from gcn_core.readers.node_table import with_node_table
from gcn_core.readers.notation import rows_in, with_names_checked
from gcn_core.readers.spelling import composed
from gcn_core.readers.splitting import split_text
from gcn_core.readers.structured import STRUCTURED, Format
from gcn_core.readers.table import Table
from gcn_core.readers.text import decode
from gcn_core.readers.workbook import is_workbook, read_sheet

Source = str | PathLike[str] | bytes


@dataclass(frozen=True)
class TableFormat:
    title: str


FORMATS: dict[str, TableFormat | Format] = {
    "edges": TableFormat(N_("Edge list")),
    "matrix": TableFormat(N_("Adjacency matrix")),
    "neighbours": TableFormat(N_("Adjacency list")),
    "edge-index": TableFormat(N_("Two rows (edge_index)")),
    "two-sided": TableFormat(N_("Two-sided list")),
    "two-sided-matrix": TableFormat(N_("Two-sided matrix")),
    **STRUCTURED,
}

_AUTOMATIC = Options()
_EDGE_SHEET = re.compile("edge|link|matrix|邊|边|矩陣|矩阵", re.IGNORECASE)
_NODE_SHEET = re.compile("node|vert|feature|節點|节点|特徵|特征", re.IGNORECASE)
_FENCE = re.compile(r"^```\w*+[ \t]*+$", re.MULTILINE)  # around text copied from a chat
NO_EDGES = Note("No edge was found. Write an edge as two names with a comma or a space between.")


def read_graph(
    source: Source, *, nodes: Source | None = None, options: Options = _AUTOMATIC
) -> Loaded:
    """Read a path or a file's bytes. `nodes` is a table of features and classes."""
    loaded = _read(_content(source), options)
    if not loaded.graph.num_edges and loaded.understood.format != "gcn-lab":
        loaded = loaded.noting(NO_EDGES)
    if nodes is None:
        return loaded
    data = _content(nodes)
    if is_workbook(data):
        table = read_sheet(data, _NODE_SHEET, of_edges=False)
    else:
        table = split_text(_text(data))
    return with_node_table(loaded, table.skipping(table.plain_titles()), options.roles)


def _content(source: Source) -> bytes:
    data = source if isinstance(source, bytes) else _file(Path(source))
    check_size(size=len(data))
    if data.startswith(b"\x1f\x8b"):
        with library_errors("gzip"):
            data = gzip.GzipFile(fileobj=BytesIO(data)).read(MOST_BYTES + 1)
        check_size(size=len(data))
    refuse_foreign(data)
    return data


def _file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MOST_BYTES + 1)
    except FileNotFoundError as error:
        raise GraphError("There is no file called {path}.", path=str(path)) from error
    except (OSError, ValueError) as error:
        raise GraphError(
            "{path} cannot be opened. It may be a folder, or need permission.", path=str(path)
        ) from error


def _text(data: bytes) -> str:
    return _FENCE.sub("", decode(data).replace("\r\n", "\n").replace("\r", "\n"))


def _read(data: bytes, options: Options) -> Loaded:
    name = options.format
    if name is not None:
        chosen(FORMATS, name)
    if is_array(data) and name not in STRUCTURED:
        return _read_table(read_array(data), options)
    if is_workbook(data) and name not in STRUCTURED:
        return _read_table(read_sheet(data, _EDGE_SHEET), options)
    text = _text(data)
    if name is None:
        name = next((key for key, entry in STRUCTURED.items() if entry.recognises(text)), None)
    if name is not None and name in STRUCTURED:
        return replace(STRUCTURED[name].read(text), understood=Options(format=name))
    if name is None:
        refuse_lookalikes(text)
    text = composed(text)
    return with_names_checked(_read_table(rows_in(text, options.separator), options), text)


def _read_table(table: Table, options: Options) -> Loaded:
    if options.header is None:
        options = replace(options, header=table.header)
    if table.header is None:
        table = table.skipping(table.plain_titles())
    has_columns = (options.source, options.target, options.weight) != (None, None, None)
    form = options.format or table.form or ("edges" if has_columns else None)
    header = options.header
    if header is None:
        header = neighbours.has_ranked_headings(table) or has_headings(table.head)
    lists = form in (None, "neighbours") and neighbours.in_one_cell(table, header)
    if lists or form == "neighbours" or (not form and neighbours.lists_neighbours(table, header)):
        pairs = neighbours.from_neighbours(table, header, lists)
        loaded = read_edge_list(pairs, Options(header=False))
        return replace(loaded, understood=Options("neighbours", table.separator, header))
    grid = as_grid(table)
    if form == "edge-index" or (not form and neighbours.is_edge_index(grid)):
        loaded = read_edge_list(neighbours.from_edge_index(grid), Options(header=False))
        return replace(loaded, understood=Options("edge-index", table.separator))
    is_open = not form and not table.linked
    if form in ("matrix", "two-sided-matrix") or (is_open and is_matrix(grid, options.header)):
        return read_matrix(grid, options)
    loaded = read_edge_list(table, replace(options, format=options.format or table.form))
    if is_open and could_be_matrix(grid):
        note = Note("The table was read as an edge list, but it could also be an adjacency matrix.")
        return loaded.noting(note)
    return loaded
