import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import networkx as nx
import pytest

from gcn_core import GraphError, read_graph
from tests.core.test_reading_tables import edges_of, read

FULL = r"""/* a */ strict DiGraph "G 1" { // b
# c
  rankdir=LR; graph [label=<<b>x</b>>] node [shape=box, label="\N"; group=left]
  a:p:n -> "b" + "c" -> {d; -1.5} [color="#f00"][weight="2.5"]
  subgraph cluster_0 { label="}"; edge [weight=3]; node [group=right]; 甲, "say \"x\"" -> a }
  "node" -> d
}"""


def test_the_whole_grammar_is_read_and_a_default_ends_with_its_braces():
    loaded = read(FULL)
    assert loaded.graph.labels == ("a", "bc", "d", "-1.5", "甲", 'say "x"', "node")
    assert loaded.classes == (*["left"] * 4, "right", "right", "left")
    assert dict(
        zip(map(tuple, loaded.graph.edges.tolist()), loaded.graph.weights.tolist(), strict=True)
    ) == {
        (0, 1): 2.5,
        (1, 2): 2.5,
        (1, 3): 2.5,
        (0, 4): 3,
        (0, 5): 3,
        (2, 6): 1,
    }


def test_a_default_weight_holds_from_where_it_is_set():
    loaded = read("graph { a--b; edge [weight=2]; b--c; {c--d}; d--e [weight=5] }")
    assert loaded.graph.weights.tolist() == [1, 2, 2, 5]


@pytest.mark.parametrize("seed", range(5))
def test_what_pydot_writes_reads_back(seed):
    chance, names = random.Random(seed), ["a b", "7", "-2.5", "x--y", "台北", "{", "a;b", "é", "//"]
    graph = nx.relabel_nodes(nx.gnm_random_graph(9, 14, seed), dict(enumerate(names)))
    weights = {edge: chance.choice([1, 0.5, 1e-7, 3e20]) for edge in graph.edges}
    nx.set_edge_attributes(graph, weights, "weight")
    found = edges_of(read(nx.nx_pydot.to_pydot(graph).to_string()))
    assert {frozenset(e): w for e, w in found.items()} == {
        frozenset(e): w for e, w in weights.items()
    }


def test_files_that_are_read_at_once_do_not_disturb_each_other():
    sizes = range(2000, 2004)
    texts = ["graph {" + "".join(f"{i} -- {i + 1};" for i in range(n)) + "}" for n in sizes]
    with ThreadPoolExecutor(4) as pool:
        assert [loaded.graph.num_edges for loaded in pool.map(read, texts)] == list(sizes)


def test_nested_clusters_are_read():
    clusters = ("subgraph cluster {" * 8 + f"a{i} -- b{i}" + "}" * 8 for i in range(600))
    assert read("graph {" + "".join(clusters) + "}").graph.num_edges == 600


MANY = "{" + " ".join(map(str, range(1000))) + "}"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("{" * 40 + "}" * 41, "too deeply"),
        (f"{MANY} -- {MANY} }}", "100,000 edges"),
        (" ".join(map(str, range(10_001))), "10,000 nodes"),
        (("{" * 25 + MANY + "}" * 25) * 50, "too many parts"),
        ("x" * 1001 + f" -- {MANY} }}", "not valid DOT"),
        (f"edge [weight=1.{'0' * 1000}] a -- b }}", "A weight must be"),
        ('a -- "b }', "cut off"),
        ("a /* }", "cut off"),
        ("a [label=<<b>] }", "cut off"),
        ("\na -- b\nb -- ;\n}", "Line 3: .* “b -- ;”"),
        ("a -- b } c", "not valid DOT"),
        ("\na -- b [weight=-1] }", "Line 2: .* weight -1"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_refused_with_its_cause(body, words):
    with pytest.raises(GraphError, match=words):
        read("graph {" + body)


def test_a_damaged_file_gives_a_graph_or_a_graph_error():
    for at in range(len(FULL)):
        for damaged in (FULL[:at], FULL[:at] + FULL[at + 1 :]):
            with suppress(GraphError):
                assert read_graph(damaged.encode("utf-8-sig")).graph.num_nodes > 0
