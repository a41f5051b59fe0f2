"""The structured formats, against files that networkx, scipy and other people wrote."""

import csv
import json
import unicodedata
from io import BytesIO
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.io import mmwrite
from scipy.sparse import coo_array

from gcn_core import read_graph
from gcn_core.graph import Graph
from gcn_core.readers.structured import STRUCTURED

SHARED = Path(__file__).parents[3] / "shared" / "graphs"
HOSTILE = ["007", "NA", "1.50", "台北", "<b>x</b>", "[a](b)", "a b", "a&amp;b", "#c", "*", "()"]
HOSTILE += ["[]", "node [", "=1+1", "{x}", "é", "%", "it's", "None", "1"]


def claims(text):
    return [key for key, form in STRUCTURED.items() if form.recognises(text)]


def read(text):
    (key,) = claims(text)
    return STRUCTURED[key].read(text)


def edges_of(loaded):
    graph = loaded.graph
    pairs = zip(graph.edges.tolist(), graph.weights.tolist(), strict=True)
    return {f"{graph.labels[i]}-{graph.labels[j]}": weight for (i, j), weight in pairs}


def written(write, value, **options):
    target = BytesIO()
    write(*((target, value) if write is mmwrite else (value, target)), **options)
    return target.getvalue().decode()


WRITERS = {
    "graphml": lambda g: written(nx.write_graphml, g),
    "gexf": lambda g: written(nx.write_gexf, g),
    "gexf 1.1": lambda g: written(nx.write_gexf, g, version="1.1draft"),
    "gml": lambda g: written(nx.write_gml, g),
    "pajek": lambda g: written(nx.write_pajek, g),
    "links": lambda g: json.dumps(nx.node_link_data(g, edges="links")),
    "edges": lambda g: json.dumps(nx.node_link_data(g, edges="edges"), indent=1),
    "cytoscape": lambda g: json.dumps(nx.cytoscape_data(g)),
}


@st.composite
def graphs(draw, names):
    graph = draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph]))()
    graph.add_nodes_from(draw(st.lists(names, min_size=1, max_size=6, unique=True)))
    node = st.sampled_from(list(graph))
    weight = st.sampled_from([0.0, 1.0, 1e-5]) | st.floats(1e-100, 1e100)
    graph.add_weighted_edges_from(draw(st.lists(st.tuples(node, node, weight), max_size=8)))
    return graph


@pytest.mark.parametrize("writer", WRITERS)
@settings(max_examples=30)
@given(data=st.data())
def test_what_networkx_writes_reads_back_equal(writer, data):
    names = st.sampled_from(HOSTILE)
    if writer != "pajek":  # which has no way to escape a quotation mark
        texts = st.text(st.characters(exclude_categories=["C"]), min_size=1, max_size=4)
        names |= texts.map(lambda text: unicodedata.normalize("NFC", text))
        names |= st.just('say "hi"')
    graph = data.draw(graphs(names))
    assert read(WRITERS[writer](graph)).graph == Graph.from_networkx(graph, "weight")


@given(st.integers(0, 999), st.booleans(), st.sampled_from(["array", "real", "pattern"]))
def test_what_scipy_writes_reads_back_equal(seed, symmetric, form):
    random_ = np.random.default_rng(seed)
    size = seed % 6 + 1
    A = random_.random((size, size)) * (random_.random((size, size)) < 0.4)
    A = A + A.T if symmetric else A
    field = "pattern" if form == "pattern" else "real"
    text = written(mmwrite, A if form == "array" else coo_array(A), field=field, precision=17)
    graph = nx.from_numpy_array(A, create_using=nx.DiGraph, nodelist=range(1, size + 1))
    assert read(text).graph == Graph.from_networkx(graph, None if form == "pattern" else "weight")


@pytest.mark.skipif(not SHARED.is_dir(), reason="other people's files are not in the repository")
@pytest.mark.parametrize("suffix", [".graphml", ".gml", ".gexf", ".net", ".mtx", ".json"])
def test_public_files_give_their_known_counts(suffix):
    rows = csv.DictReader((SHARED / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t")
    rows = [row for row in rows if row["file"].endswith(suffix)]
    assert rows
    for row in rows:
        graph = read((SHARED / row["file"]).read_text("utf-8")).graph
        assert (graph.num_nodes, graph.num_edges) == (int(row["nodes"]), int(row["edges"]))


@pytest.mark.parametrize("name", [*HOSTILE, "graph", "<graph>", "{", '{"a":1}', "[", "*a", "<?x?>"])
@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_no_edge_list_is_claimed(name, separator):
    for other in ("b", "[a](b)", "<b>x</b>", "2"):
        assert claims(f"{name}{separator}{other}\nb{separator}c\n") == []


MTX = "%%MatrixMarket matrix "
AB = '<node id="a"/><node id="b"/>'
AB_GML = "graph [ node [ id 1 ] node [ id 2 ]\n"


def graphml(body, keys=""):
    return f"<graphml>{keys}<graph>{body}</graph></graphml>"


@pytest.mark.parametrize(
    ("text", "edges", "note"),
    [
        (
            '# by "hand\ngraph [ directed 1 node [ id 1 label "北京" ] node [ id 2 label 007 ]\n'
            "edge [ source 1 target 2 Value 1e-05 ] edge [ source 1 target 2 value 1e-06 ] ]",
            {"北京-007": 1e-5},
            "Repeated",
        ),
        (AB_GML + "edge [ source 1 target 2 ] ]\ngraph [ node [ id 3 ] ]", {"1-2": 1}, "several"),
        (
            'graph [ node [ id 1 label "x" ] node [ id 2 label "x" ] edge [ source 1 target 2 ] ]',
            {"1-2": 1},
            "named by their ids",
        ),
        (
            '\n<?xml version="1.0" encoding="GBK"?><!DOCTYPE graphml SYSTEM "graphml.dtd">'
            + graphml(
                '<node id="a"><data key="y"><y:S><y:NodeLabel>甲</y:NodeLabel></y:S></data><graph>'
                '<node id="b"><data key="n">007</data></node></graph></node>'
                '<edge source="a" target="b" directed="true"/>',
                '<key id="n" attr.name="Label" attr.type="int"/><key id="y" yfiles.type="g"/>'
                '<key id="WEIGHT" for="edge"><default>3</default></key>',
            ),
            {"甲-007": 3},
            "Directions",
        ),
        (
            '<gexf xmlns="http://www.gephi.org/gexf"><graph><attributes class="node">'
            '<attribute id="0" title="Group" type="odd"><default>x</default></attribute>'
            '</attributes><nodes><node id="a"><viz:size/></node><node id="b"><attvalues>'
            '<attvalue id="0" value="y"/></attvalues></node></nodes>'
            '<edges><edge source="a" target="b" weight="2"/></edges></graph></gexf>',
            {"a-b": 2},
            "“group”: 2",
        ),
        (
            '% note\r*Network n\r*Vertices 4\r1 "a b"\r*Arcs\r1 2 2.5\r% c\r*Edges\r2 3 c Blue\r'
            "*Edgeslist\r4 1 2\r",
            {"a b-2": 2.5, "2-3": 1, "a b-4": 1, "2-4": 1},
            "Directions",
        ),
        ("*Vertices 3\n*Matrix\n0 2 0\n0 0 1\n0.0 0 0", {"1-2": 2, "2-3": 1}, "Directions"),
        (
            "*Vertices 3 1\n*Matrix\n4 5\n*Partition p\n*Vertices 3\n1\n2\n2",
            {"1-2": 4, "1-3": 5},
            "“partition”: 2",
        ),
        (MTX + "array integer general\n1 3\n0\n\n7\n0\n", {"r1-c2": 7}, "two kinds of node"),
        (MTX + "coordinate pattern general\n2 3 1\n2 3", {"r2-c3": 1}, "two kinds of node"),
        (
            '// mine\n{"nodes":[{"id":"a"},{"id":"b"}],'
            '"links":[{"source":0,"target":1,"Value":2}]}',
            {"a-b": 2},
            "counted from 0",
        ),
        (
            '{"nodes":[{"id":1,"club":"x"},{"id":0,"club":"y"},{"id":2}],'
            '"edges":[{"from":0,"to":2}]}',
            {"0-2": 1},
            "“club”: 2",
        ),
        ('[{"source":1.50,"target":"b"},{"source":"b","target":"b"}]', {"1.50-b": 1}, "loops"),
    ],
)
def test_a_dialect_gives_its_edges_and_a_note(text, edges, note):
    loaded = read_graph(text.encode("gbk" if "GBK" in text else "utf-8"))
    assert edges_of(loaded) == edges
    assert note in " ".join(loaded.notes)


@pytest.mark.parametrize("writer", ["graphml", "gexf", "gml", "links"])
def test_the_karate_clubs_become_classes(writer):
    karate = nx.karate_club_graph()
    assert read(WRITERS[writer](karate)).classes == tuple(c for _, c in karate.nodes(data="club"))
