"""Names, sheets and files that look like something else."""

import json

import numpy as np
import pytest
import scipy.sparse

from gcn_core import GraphError, read_graph
from tests.core.test_reading_limits import workbook
from tests.core.test_reading_notations import saved
from tests.core.test_reading_tables import edges_of, read

ONE, TWO = "Zo\u00eb", "Zoe\u0308"


@pytest.mark.parametrize(
    "given",
    [
        f"a,{ONE}\n{TWO},b",
        f",a,{ONE},b\na,0,1,0\n{TWO},1,0,1\nb,0,1,0",
        f"graph {{ a -- {ONE}; {TWO} -- b }}",
        json.dumps(
            {"nodes": [{"id": n} for n in ("a", TWO, "b")], "links": [["a", ONE], [TWO, "b"]]}
        ),
        workbook(Sheet=[["a", ONE], [TWO, "b"]]),
        saved(np.save, np.array([["a", ONE], [TWO, "b"]])),
    ],
    ids=["edges", "matrix", "dot", "json", "xlsx", "npy"],
)
def test_two_unicode_forms_are_one_name_and_one_class(given):
    table = f"name,class\na,{ONE}\n{TWO},{TWO}\nb,c".encode("utf-8-sig")
    loaded = read_graph(given.encode("utf-8-sig") if isinstance(given, str) else given, nodes=table)
    assert (loaded.graph.labels, loaded.graph.num_edges) == (("a", ONE, "b"), 2)
    assert loaded.classes == (ONE, ONE, "c")


def test_a_saved_graph_keeps_both_forms_and_takes_a_node_table():
    graph = {"format": "gcn-lab-graph", "version": 1, "names": [ONE, TWO], "edges": [[0, 1]]}
    table = f"name,class\n{TWO},b\n{ONE},a".encode("utf-8-sig")
    loaded = read_graph(json.dumps(graph, ensure_ascii=False).encode("utf-8-sig"), nodes=table)
    assert (loaded.graph.labels, loaded.classes) == ((ONE, TWO), ("a", "b"))


def test_case_and_a_full_stop_get_a_note_in_a_graph_format_too():
    notes = read('graph { Ann [class=cat]; ann [class="cat."]; Ann -- ann }').notes
    assert "“Ann” and “ann” are typed differently, so they are two nodes." in notes
    assert "“cat” and “cat.” are typed differently, so they are two classes." in notes


@pytest.mark.parametrize("headings", [["pipe", "from", "to"], ["", "left", "right"]])
@pytest.mark.parametrize("order", [1, -1])
def test_the_sheets_are_told_apart_by_what_they_hold(headings, order):
    places = [["id", "x", "y"], ["a", 0.5, 1.5], ["b", 2.5, 3.5], ["c", 4.5, 5.5]]
    pipes = [headings, [1, "a", "b"], [2, "b", "c"], [3, "c", "a"]]
    data = workbook(**dict(zip(["Sheet1", "Sheet2"], [places, pipes][::order], strict=True)))
    loaded = read_graph(data, nodes=data)
    assert loaded.graph.labels == ("a", "b", "c")
    assert loaded.features.tolist() == [row[1:] for row in places[1:]]


@pytest.mark.parametrize("stem", ["adj_", "adj_matrix.", ""])
def test_a_sparse_matrix_is_read_from_its_parts(stem):
    A = scipy.sparse.csr_array([[0, 2, 0], [2, 0, 3], [0, 3, 0]])
    parts = {stem + part: getattr(A, part) for part in ("data", "indices", "indptr", "shape")}
    loaded = read_graph(saved(lambda file: np.savez(file, labels=[0, 1, 0], **parts)))
    assert edges_of(loaded) == {("0", "1"): 2, ("1", "2"): 3}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# 0\n1\n2\n# 1\n2", "LGL"),
        ("# a\nb 2.5\nc 1\n# d\nc 4", "LGL"),
        ("# 0\n1 2.5\n2 1\n# 1\n2 4", "LGL"),
        ("canonical_smiles\tlogS\nCCO\t1.1\nCCN\t0.4", "SMILES"),
        ("CCO ethanol\nCC(=O)O vinegar\nc1ccccc1 benzene", "SMILES"),
        ("water\n  RDKit\n\n  3  2  0  0  0  0  0  0  0  0999 V2000\n", "MOL"),
        ("HEADER    X\nATOM      1  N   MET A   1      27.340  24.430   2.614  1.00", "PDB"),
    ],
)
def test_a_rare_format_is_named(text, name):
    with pytest.raises(GraphError, match=name):
        read(text)


@pytest.mark.parametrize(
    "text",
    [
        "# first\n1 2\n# second\n2 3",
        "source,target,smiles\na,b,CCO\nb,c,CC=O",
        "CCO CC=O\nCC=O CC(=O)O",
        "C1 C2\nC2 O1",
    ],
)
def test_an_edge_list_that_resembles_a_rare_format_is_read(text):
    assert read(text).graph.num_edges == 2
