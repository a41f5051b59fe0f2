"""Damaged and oversized files in the structured formats."""

import random

import networkx as nx
import pytest
from scipy.io import mmwrite
from scipy.sparse import coo_array

from gcn_core.errors import GraphError
from gcn_core.readers.structured import STRUCTURED
from tests.core.test_structured import AB, AB_GML, MTX, WRITERS, claims, graphml, read, written


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (graphml(AB + '\n<edge source="a" target="z"/>'), "Line 2: an edge ends at z"),
        (graphml(AB + '\n<edge source="a"/>'), "Line 2: every node needs"),
        (graphml(AB + "\n" + AB), "Line 2: an earlier node"),
        (graphml('\n<node id="R&D"/>'), "Line 2: this is not valid GraphML.*R&D"),
        (graphml(AB + "<hyperedge/>"), "hyperedges"),
        (graphml('<node id="a"><data key="k">1</data></node>'), 'not valid GraphML.*key="k"'),
        ('<?xml version="1.0"?><svg/>', "no GraphML graph"),
        (
            f'<gexf><graph>{AB}\n<edge source="a" target="b" weight="x"/></graph></gexf>',
            "Line 2.*weight x",
        ),
        (AB_GML + "edge [ source 1 target 2 weight -1 ] ]", "Line 2.*weight -1"),
        (AB_GML + "edge [ source 1 target 3 ] ]", "Line 2: an edge ends at 3"),
        (AB_GML + "edge [ source 1 ] ]", "Line 2: every node needs"),
        (AB_GML + "node [ id 1 ] ]", "Line 2: an earlier node already has the id 1"),
        (AB_GML + "? ]", "Line 2: this is not valid GML"),
        ("*Vertices 2\n*Edges\n1 3", "Line 3: an edge ends at 3"),
        ("*Vertices 2\n*Edges\n1 2 inf", "Line 3.*weight inf"),
        ("*Vertices 2\n*Matrix\n0 1\n1", "cut off"),
        ("*Vertices 3\n1 a\n2 b", "cut off"),
        (MTX + "coordinate real general\n2 2 1\n%\n1 2 -3", "Line 4.*weight -3"),
        (MTX + "coordinate real general\n2 2 1\n1 2 1\0x", "Line 3: this is not valid"),
        (MTX + "coordinate real general\n2 2 1\n0 2 1", "Line 3.*outside"),
        (MTX + "coordinate real general\n2 2 1\n1 2 1\n2 1 1", "Line 4.*more entries"),
        (MTX + "coordinate real general\n2 2 2\n1 2 1", "cut off"),
        (MTX + "array real general\n2 2\n0\n0\n0", "cut off"),
        (MTX + "array real general\n1 1\n0\n0", "Line 4.*more entries"),
        (MTX + "coordinate complex general\n1 1 0", "complex"),
        ('{"nodes":["a"],\n"links":[,]}', "Line 2: this is not valid JSON"),
        ('{"nodes":["a"],"links":[{"source":"a"}]}', "Link number 1"),
        ('{"nodes":["\\ud800"],"links":[]}', "no character"),
        ('{"a": 1}', "not a node-link graph"),
    ],
)
def test_an_error_names_its_cause(text, message):
    with pytest.raises(GraphError, match=message):
        read(text)


SMALL = nx.relabel_nodes(nx.karate_club_graph().subgraph([0, 1, 2, 33, 32]), {0: "台 北"})


@pytest.mark.parametrize("writer", sorted(set(WRITERS) - {"pajek"}))
def test_a_file_cut_anywhere_is_said_to_be_cut_off(writer):
    text = WRITERS[writer](SMALL).rstrip()
    for length in range(70, len(text), 7):
        with pytest.raises(GraphError, match="cut off"):
            read(text[:length])


TOO_BIG = {
    "pajek header": (lambda: "*Vertices " + "9" * 5000, "10,000 nodes"),
    "pajek list": (lambda: "*Vertices 2\n*Edgeslist\n1" + " 2" * 200_001, "100,000 edges"),
    "mtx nodes": (lambda: MTX + "array real general\n99999999999 2\n", "10,000 nodes"),
    "mtx edges": (lambda: MTX + "coordinate real general\n9 9 99999999999\n", "100,000 edges"),
    "xml nodes": (lambda: graphml("".join(map('<node id="{}"/>'.format, MANY))), "10,000 nodes"),
    "gml nodes": (lambda: f"graph [ {' '.join(map('node [ id {} ]'.format, MANY))} ]", "10,000 n"),
    "xml edges": (lambda: graphml(AB + '<edge source="a" target="b"/>' * 200_001), "100,000 edges"),
    "gml edges": (lambda: AB_GML + "edge [ source 1 target 2 ] " * 200_001 + "]", "100,000 edges"),
    "xml depth": (lambda: "<graphml>" + "<a>" * 1000, "too deeply"),
    "gml depth": (lambda: "graph [ " + "a [ " * 5000 + "]" * 5001, "too deeply"),
    "json depth": (lambda: '{"nodes":' + "[" * 100_000, "too deeply"),
    "json parts": (lambda: '{"nodes":[' + "[]," * 1_300_000, "too many parts"),
}
MANY = range(10_001)


@pytest.mark.slow
@pytest.mark.parametrize("case", TOO_BIG)
def test_a_file_past_a_limit_is_refused(case):
    make, message = TOO_BIG[case]
    with pytest.raises(GraphError, match=message):
        read(make())


@pytest.mark.parametrize("root", ["graphml", "gexf"])
def test_entities_are_refused_and_no_other_file_is_read(root, tmp_path):
    (other := tmp_path / "other.txt").write_text("private")
    (dtd := tmp_path / "other.dtd").write_text('<!ENTITY e "private">')
    body = f'<{root}><graph><node id="a"><data key="k">&e;</data></node></graph></{root}>'
    for declared in ('"private"', f'SYSTEM "{other.as_uri()}"'):
        with pytest.raises(GraphError, match="entities"):
            read(f"<!DOCTYPE {root} [<!ENTITY e {declared}>]>{body}")
    with pytest.raises(GraphError, match=r"not valid.*&e;"):
        read(f'<!DOCTYPE {root} SYSTEM "{dtd.as_uri()}">\n{body}')


SCRAPS = [*'"<>[]{}&#%*-.,: \n\r\0\x0c09e²北', "", "9" * 30, "nan", "null", "&#55296;", "\\ud800"]
MATRIX = nx.to_numpy_array(SMALL)
ORIGINALS = {name: write(SMALL) for name, write in WRITERS.items()} | {
    "array": written(mmwrite, MATRIX),
    "coordinate": written(mmwrite, coo_array(MATRIX)),
    "pajek lists": "*Vertices 3 1\n1 a\n*Matrix\n1 0\n*Arcslist\n1 2 3\n",
}


@pytest.mark.parametrize("name", ORIGINALS)
def test_a_mutated_file_gives_a_graph_or_a_graph_error(name):
    (key,) = claims(ORIGINALS[name])
    chance, refused = random.Random(0), 0
    for _ in range(300):
        text = ORIGINALS[name]
        for _ in range(chance.randint(1, 3)):
            at, source = chance.randrange(len(text) + 1), chance.randrange(len(text) + 1)
            scrap = chance.choice([chance.choice(SCRAPS), text[source : source + 12]])
            text = text[:at] + scrap + text[at + chance.choice([0, 1, 1, 9]) :]
        try:
            "".join(STRUCTURED[key].read(text).graph.labels).encode()
        except GraphError as error:
            refused += len(str(error).encode()) > 0
    assert 0 < refused < 300
