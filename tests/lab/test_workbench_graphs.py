"""The workbench reads a graph as a course prints it, and as its own links spell it."""

import pytest

from gcn_core import GraphError
from gcn_core.examples.gallery import gallery_example
from gcn_core.graph import build_graph
from gcn_lab.workbench.exact import exact_text
from gcn_lab.workbench.form import READY_GRAPHS
from gcn_lab.workbench.network import graph_text, read_network


def spelled(network):
    """Each edge once, and then the nodes that have none."""
    names, arcs, words = network.names, network.arcs, []
    for (i, j), weight in sorted(arcs.items()):
        is_mutual = arcs.get((j, i)) == weight
        if i <= j or not is_mutual:
            edge = f"{names[i]}{'-' if is_mutual else '>'}{names[j]}:{exact_text(weight)}"
            words.append(edge.removesuffix(":1"))
    return " ".join(words + [n for i, n in enumerate(names) if not any(i in arc for arc in arcs)])


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("A,B\nB,C", "A-B B-C"),
        ("A B\nB C", "A-B B-C"),
        ("0 1\n1 2\n2 3", "0-1 1-2 2-3"),
        ("source,target,weight\nA,B,2\nB,C,0.5", "A-B:2 B-C:1/2"),
        ("[[0,1],[1,2]]", "0-1 1-2"),
        ("[(0,1,2),(1,2,3),(0,2,1)]", "0-1:2 0-2 1-2:3"),
        ("A-B: 0,5", "A-B:1/2"),
        ("A-B: 1+√2, B-C", "A-B:1 + √2 B-C"),
        ("E = {(1,2), (2,3), (3,4)}", "1-2 2-3 3-4"),
        ("V = {1, 2, 3, 4}, E = {{1, 2}, {2, 3}}", "1-2 2-3 4"),
        (r"E = \{(v_1, v_2), (v_2, v_3)\}", "v_1-v_2 v_2-v_3"),
        ("edges = [('A', 'B'), ('B', 'C')]", "A-B B-C"),
        ("G.add_edges_from([(1, 2), (1, 3)])", "1-2 1-3"),
        ("edge_index = torch.tensor([[0, 1, 1, 2],\n  [1, 0, 2, 1]], dtype=torch.long)", "0-1 1-2"),
        ("edge_index = torch.tensor([[0, 0, 1, 3], [1, 2, 2, 2]])", "0>1 0>2 1>2 3>2"),
        ("A = np.array([[0, 1, 0],\n  [1, 0, 1],\n  [0, 1, 0]])", "0-1 1-2"),
        ("A = np.matrix([\n  [0, 1, 0],\n  [0, 0, 1],\n  [0, 1, 0]],\n  dtype=float\n)", "0>1 1-2"),
        ("tensor([[0., 1., 1.],\n        [1., 0., 0.],\n        [1., 0., 0.]])", "0-1 0-2"),
        ("A = [0 1 0; 1 0 1; 0 1 0];", "0-1 1-2"),
        (r"A = \begin{bmatrix} 0 & 1 & 0 \\ 1 & 0 & 1 \\ 0 & 1 & 0 \end{bmatrix}", "0-1 1-2"),
        ("  A B C\nA 0 1 0\nB 1 0 1\nC 0 1 0", "A-B B-C"),
        ("A: B, C\nB: A\nC: A", "A-B A-C"),
        ("{0: [1, 2], 1: [0], 2: [0]}", "0-1 0-2"),
        ("边：（甲，乙），（乙，丙）", "甲-乙 乙-丙"),
    ],
)
def test_a_graph_is_read_as_a_course_prints_it(text, graph):
    assert spelled(read_network(text)) == graph


@pytest.mark.parametrize(
    ("text", "graph"),
    [
        ("B - A", "A-B"),
        ("A", "A"),
        ("A, B", "A B"),
        ("A, B, C, A-B", "A-B C"),
        ("0,1,2,0-1", "0-1 2"),
        ("1-2, 3", "1-2 3"),
        ("A-B, C", "A-B C"),
        ("A-B\nC-D", "A-B C-D"),
        ("A-B, C-D\nE-F, G-H", "A-B C-D E-F G-H"),
        ("A-B-C\nD-E-F", "A-B B-C D-E E-F"),
        ("A-B-C: 2", "A-B:2 B-C:2"),
        ("1-2: 3,4-5", "1-2:3 4-5"),
        ("A->B<-C; D", "A>B C>B D"),
        ("A→B↔C", "A>B B-C"),
        ("A>B\nA>B, A>A", "A-A A>B"),
        ("A>B: 2, B>A: 1/3", "A>B:2 B>A:1/3"),
        ("A-B: 1, B-A: 3", "A-B:3"),
        ("A-B: 1/(2√3), B-C: sqrt(2), C-D: 1e-1", "A-B:1/√12 B-C:√2 C-D:1/10"),
        ("A-B: 0", "A B"),
        ('"New York"-Boston, "a-b"', "Boston-New York a-b"),
        ("source-target, u-v", "source-target u-v"),
        ("甲－乙，丙", "甲-乙 丙"),
        ("[(0, 1)]", "0-1"),
        ("[(0, 1), (1, 0)]", "0-1"),
        ("[(0, 1), (1, 2)]", "0-1 1-2"),
        ("[[0, 1], [0, 0]]", "0>1"),
        ("[[0, 1], [1, 0]]", "0-1"),
        ("0 2\n2 0", "0-1:2"),
        ("1 1; 1 1", "0-0 0-1 1-1"),
        ("0 1 0\n0 0 1\n1 0 0", "0>1 1>2 2>0"),
        ("0 1 2\n1 0 3\n2 3 0", "0-1 0-2:2 1-2:3"),
        ("0 1/3 0; 1/3 0 √2; 0 √2 0", "0-1:1/3 1-2:√2"),
        ("[[0, 1, 0], [1, 0, 0], [0, 0, 0]]", "0-1 2"),
        ("0 0; 0 0", "0 1"),
        ("A = [[0, 1], [1, 2]]", "0-1 1-1:2"),
        ("A = [[2, 1, 2], [0, 3, 1], [0, 2, 1]]", "0-0:2 0>1 0>2:2 1-1:3 1>2 2>1:2 2-2"),
        ("1-2: 3, 4", "1-2:3 4"),
    ],
)
def test_the_workbenchs_own_notation_keeps_its_meaning(text, graph):
    assert spelled(read_network(text)) == graph


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [("A-B, B-C, A-B", True), ("A-B, B-A: 2", True), ("A-B, B-C", False), ("A>B, B>A", False)],
)
def test_only_a_repeated_edge_gets_a_note(text, is_noted):
    read_network(text, notes := [])
    assert bool(notes) == is_noted


@pytest.mark.parametrize("text", ["A-B: -1", "A-B: x", "0 -1; -1 0", " "])
def test_what_is_no_graph_is_refused(text):
    with pytest.raises(GraphError):
        read_network(text)


@pytest.mark.parametrize(
    "graph",
    [
        *(gallery_example(name).graph for name in READY_GRAPHS),
        build_graph(["1", "2", "7"], [(0, 1, 1e-5)]),
        build_graph(["1", "2"], []),
        build_graph(
            ["a, b", "c: d", "#e", "f=g", "h>i", "迟到者"], [(0, 1, 2.5), (2, 3, 1), (4, 5, 1)]
        ),
    ],
)
def test_a_loaded_graph_is_read_back_whole(graph):
    network = read_network(graph_text(graph))
    places = [graph.labels.index(name) for name in network.names]
    A = graph.adjacency().to_dense()[places][:, places]
    assert len(places) == graph.num_nodes
    assert network.edges.matrix().to_dense().tolist() == A.tolist()
