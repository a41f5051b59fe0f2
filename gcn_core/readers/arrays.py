"""NumPy's .npy and .npz, and the sparse matrices that scipy saves as .npz. Never pickles."""

import zipfile
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np
from scipy.sparse import csr_array, load_npz

from gcn_core.errors import GraphError
from gcn_core.readers.guards import check_listed, library_errors, several_graphs
from gcn_core.readers.loaded import MOST_BYTES, Note, check_size
from gcn_core.readers.spelling import composed
from gcn_core.readers.table import Row, Table, head_of, listed
from gcn_core.readers.text import shortened

_PREFERRED = ("edge_index", "edges", "adj", "adjacency", "adj_matrix", "A")


def is_array(data: bytes) -> bool:
    is_zip = data.startswith(b"PK\x03\x04")
    return data.startswith(b"\x93NUMPY") or (is_zip and b".npy" in data[30:300])


def read_array(data: bytes) -> Table:
    with library_errors("NumPy"):
        if data.startswith(b"\x93"):
            return _table(np.load(BytesIO(data), allow_pickle=False), "", [])
        parts = zipfile.ZipFile(BytesIO(data)).infolist()
        check_size(size=sum(part.file_size for part in parts))
        arrays = np.load(BytesIO(data), allow_pickle=False)
        if {"format", "shape", "data"} <= set(arrays):
            check_size(nodes=max(arrays["shape"].tolist()))
            return _sparse(load_npz(BytesIO(data)), [])
        names = [name for name in _PREFERRED if name in arrays][:1]
        if not names and any(name.endswith("indptr") for name in arrays):
            return _from_parts(arrays)
        names = names or list(arrays)
        if len(names) > 1:
            raise several_graphs()
        notes = [Note("Only “{name}” was read.", name=names[0])] if len(arrays) > 1 else []
        return _table(arrays[names[0]], names[0], notes)


def _table(array: Any, name: str, notes: list[Note]) -> Table:
    if array.ndim != 2 or array.dtype.kind not in "biufU" or not 0 < array.size <= MOST_BYTES:
        raise GraphError("The array must be two-dimensional, and hold numbers or names.")
    check_listed(max(array.shape))

    def rows() -> Iterator[Row]:
        for line, row in enumerate(array.view("u1") if array.dtype == bool else array, 1):
            yield line, [composed(str(cell)) for cell in row.tolist()]

    is_index = len(array) == 2 and (name == "edge_index" or array.shape[1] > 2)
    form = "edge-index" if is_index else None
    return Table(rows, head_of(rows()), None, notes, form=form, header=False)


def _from_parts(arrays: Any) -> Table:
    """A sparse matrix whose parts were saved one by one: adj_data, adj_indices, adj_indptr."""
    stems = [name.removesuffix("indptr") for name in arrays if name.endswith("indptr")]
    stem, *others = [stem for stem in stems if stem.rstrip("_.") in _PREFERRED][:1] or stems
    if others:
        raise several_graphs()
    starts, indices = arrays[f"{stem}indptr"], arrays[f"{stem}indices"]
    shape = tuple(map(int, arrays.get(f"{stem}shape", [len(starts) - 1] * 2)))
    check_size(nodes=max(shape))
    values = arrays.get(f"{stem}data", np.ones(len(indices)))
    note = Note("Only the sparse matrix in “{name}” was read.", name=shortened(f"{stem}*"))
    return _sparse(csr_array((values, indices, starts), shape=shape), [note])


def _sparse(matrix: Any, notes: list[Note]) -> Table:
    height, width = matrix.shape
    if hasattr(matrix, "check_format"):
        matrix.check_format()  # scipy follows indices without looking at them
    check_listed(matrix.nnz - height)
    matrix = matrix.tocoo()
    row, column = ("", "") if height == width else ("r", "c")
    names = [f"{row}{i}" for i in range(height)] + [f"{column}{j}" for j in range(width)]
    cells = zip(matrix.row.tolist(), matrix.col.tolist(), (matrix.data * 1).tolist(), strict=True)
    edges = [(i + 1, [names[i], names[height + j], str(weight)]) for i, j, weight in cells]
    return listed([*((1, [name]) for name in names), *edges], "edges", notes)
