"""Reading a graph from a file. The format is recognised from the content."""

import gzip
import re
from dataclasses import dataclass, replace
from io import BytesIO
from os import PathLike
from pathlib import Path

from gcn_core.errors import N_, GraphError, chosen
from gcn_core.readers.arrays import is_array, read_array
from gcn_core.readers.assemble import UNDIRECTED, assemble, assemble_square
from gcn_core.readers.foreign import refuse_foreign, refuse_lookalikes
from gcn_core.readers.guards import library_errors
from gcn_core.readers.layouts import read_tables, read_text
from gcn_core.readers.loaded import MOST_BYTES, Listing, Loaded, Note, Options, Role, check_size
from gcn_core.readers.node_table import with_node_table
from gcn_core.readers.notation import leftover_notes
from gcn_core.readers.spelling import composed
from gcn_core.readers.splitting import split_text
from gcn_core.readers.structured import STRUCTURED, Format
from gcn_core.readers.text import decode, plain_lines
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
NO_EDGES = Note("No edge was found. Write an edge as two names with a comma or a space between.")


def read_graph(
    source: Source, *, nodes: Source | None = None, options: Options = _AUTOMATIC
) -> Loaded:
    """Read a path or a file's bytes. `nodes` is a table of features and classes."""
    loaded = _read(_content(source), options)
    if not loaded.graph.num_edges and loaded.understood.format != "gcn-lab":
        loaded = loaded.noting(NO_EDGES)
    return loaded if nodes is None else with_nodes(loaded, nodes, options.roles)


def with_nodes(loaded: Loaded, nodes: Source, roles: tuple[Role, ...] | None) -> Loaded:
    data = _content(nodes)
    if is_workbook(data):
        table = read_sheet(data, _NODE_SHEET, of_edges=False)
    else:
        table = split_text(_text(data))
    return with_node_table(loaded, table.skipping(table.plain_titles()), roles)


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
    return plain_lines(decode(data))


def _read(data: bytes, options: Options) -> Loaded:
    name = options.format
    if name is not None:
        chosen(FORMATS, name)
    if is_array(data) and name not in STRUCTURED:
        return _assembled(read_tables([read_array(data)], options))
    if is_workbook(data) and name not in STRUCTURED:
        return _assembled(read_tables([read_sheet(data, _EDGE_SHEET)], options))
    text = _text(data)
    if name is None:
        name = next((key for key, entry in STRUCTURED.items() if entry.recognises(text)), None)
    if name is not None and name in STRUCTURED:
        return replace(STRUCTURED[name].read(text), understood=Options(format=name))
    if name is None:
        refuse_lookalikes(text)
    text = composed(text)
    listing = read_text(text, options)
    return _assembled(listing).noting(*leftover_notes(listing, text))


def _assembled(listing: Listing) -> Loaded:
    if listing.understood.format == "matrix":
        loaded = assemble_square(list(listing.names), list(listing.edges))
    else:
        loaded = assemble(listing.names, listing.edges, directed=None)
    if any(listing.one_way) and UNDIRECTED not in loaded.notes:
        loaded = loaded.noting(UNDIRECTED)
    return loaded.noting(
        *listing.all_notes(),
        understood=listing.understood,
        columns=listing.columns,
        rivals=listing.rivals,
    )
