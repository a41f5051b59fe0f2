"""Workbooks, the limits, round trips and damaged files."""

import csv
import io
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import combinations, islice
from pathlib import Path
from typing import Any

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gcn_core import GraphError, read_graph
from tests.core.test_reading_tables import TYPED, edges_of

SHEET = "xl/worksheets/sheet1.xml"


def workbook(**sheets: Sequence[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def with_sheet(old: bytes, new: bytes) -> bytes:
    file = io.BytesIO()
    with (
        zipfile.ZipFile(TYPED / "workbook.xlsx") as source,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as changed,
    ):
        assert old in source.read(SHEET)
        for name in source.namelist():
            content = source.read(name)
            changed.writestr(name, content.replace(old, new, 1) if name == SHEET else content)
    return file.getvalue()


def pairs(count: int) -> bytes:
    return b"".join(b"%d %d\n" % pair for pair in islice(combinations(range(500), 2), count))


def test_one_workbook_can_hold_the_edges_and_the_nodes() -> None:
    data = workbook(
        About=[["Read me"]],
        Nodes=[["id", "x"], ["007", 0.5], [7, 2]],
        Edges=[[], [None, "from", "to"], [None, "007", 7.0]],
    )
    loaded = read_graph(data, nodes=data)
    assert loaded.graph.labels == ("007", "7")
    assert loaded.features is not None
    assert loaded.features.tolist() == [[0.5], [2]]
    assert "Only the sheet “Edges” was read." in loaded.notes


def test_a_sheet_can_hold_a_matrix_with_empty_cells() -> None:
    data = workbook(Sheet=[[None, "a", "b", "c"], ["a", None, 2], ["b", 2], ["c"]])
    assert edges_of(read_graph(data)) == {("a", "b"): 2}


def test_the_size_that_a_sheet_declares_is_ignored() -> None:
    assert read_graph(with_sheet(b'ref="A1:B7"', b'ref="A1:XFD1048576"')).graph.num_edges == 4


def test_a_graph_at_the_limits_is_read() -> None:
    graph = read_graph(pairs(100_000) + b"".join(b"%d\n" % i for i in range(10_000))).graph
    assert (graph.num_nodes, graph.num_edges) == (10_000, 100_000)


def test_an_edge_index_may_be_wider_than_the_limit_on_nodes() -> None:
    rows = zip(*islice(combinations(range(200), 2), 11_000), strict=True)
    text = "\n".join(",".join(map(str, row)) for row in rows)
    assert read_graph(text.encode()).graph.num_edges == 11_000


TOO_LARGE: list[tuple[Callable[[], bytes], str]] = [
    (lambda: b"a b\n" * (10 * 2**18 + 1), "10 MB"),
    (lambda: b"a b\n" * 2_000_000, "1,000,000 lines"),
    # The bad last lines show that reading stops at the limit.
    (lambda: b"".join(b"hub %d\n" % i for i in range(10_000)) + b'"', "10,000 nodes"),
    (lambda: pairs(100_001) + b'"', "100,000 edges"),
    (lambda: (b"1," * 999 + b"1\n") * 300 + b'"', "100,000 edges"),
    (lambda: (b"0," * 20_000 + b"0\n") * 3, "10,000 nodes"),
    (lambda: b"a," * 5_000_000, "Line 1 is longer"),
    (lambda: with_sheet(b"<sheetData>", b"<sheetData>" + b" " * 31 * 2**20), "workbook is over"),
    (lambda: with_sheet(b"<sheetData>", b"<sheetData>" + b"<row/>" * 200_000), "workbook is over"),
    (lambda: with_sheet(b'<row r="7"', b'<row r="2000000000"'), "workbook is over"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("content", "words"), TOO_LARGE)
def test_a_file_past_a_limit_is_refused(content: Callable[[], bytes], words: str) -> None:
    with pytest.raises(GraphError, match=words):
        read_graph(content())


def test_a_workbook_cannot_define_entities() -> None:
    with pytest.raises(GraphError, match="damaged"):
        read_graph(with_sheet(b"<worksheet", b'<!DOCTYPE w [<!ENTITY e "x">]><worksheet'))


HOSTILE = [
    "007",
    "7",
    "NA",
    "nan",
    "1,5",
    "=1+1",
    "<b>x</b>",
    "# x",
    "%",
    "to",
    "-",
    "{}",
    ";\n#",
    "甲，乙",
]
NAMES = st.lists(
    st.sampled_from(HOSTILE)
    | st.text("ab1 ,;|\t\n\"'#\\台😀", min_size=1).map(str.strip).filter(bool),
    min_size=2,
    max_size=6,
    unique=True,
)


@given(NAMES, st.sampled_from(",;\t|"), st.sampled_from(["\n", "\r\n", "\r"]), st.data())
def test_a_written_table_reads_back_unchanged(
    names: list[str], separator: str, line_end: str, data: st.DataObject
) -> None:
    ends = st.sampled_from(list(combinations(sorted(names), 2)))
    edges = data.draw(st.dictionaries(ends, st.floats(1e-9, 1e9), min_size=1))
    listed = [["source", "target", "weight"], *([*pair, w] for pair, w in edges.items())]
    grid = [[u, *(edges.get((min(u, v), max(u, v)), 0) for v in names)] for u in names]
    tables: list[Sequence[Any]] = [listed, [["", *names], *grid]]
    for rows in tables:
        file = io.StringIO()
        csv.writer(
            file, delimiter=separator, lineterminator=line_end, quoting=csv.QUOTE_NONNUMERIC
        ).writerows(rows)
        assert edges_of(read_graph(file.getvalue().encode("utf-8-sig"))) == edges


PIECES = [b"", b"\n", b"\r", b",", b";", b"\t", b" ", b'"', b"#", b"0", b"-1", b"\xff", b"a", b",,"]


@given(
    st.sampled_from(sorted(TYPED.glob("[a-z]*"))),
    st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(PIECES)), max_size=6),
)
def test_a_damaged_file_gives_a_graph_or_a_graph_error(
    path: Path, changes: list[tuple[float, int, bytes]]
) -> None:
    data = original = path.read_bytes()
    for share, removed, inserted in changes:
        at = int(share * len(data))
        data = data[:at] + inserted + data[at + removed :]
    with suppress(GraphError):
        assert read_graph(data).graph.num_nodes > 0
    with suppress(GraphError):
        read_graph(original, nodes=data)
