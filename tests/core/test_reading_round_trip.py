"""Every graph of up to five nodes is read back from every notation, or offered in a tie."""

import random

import networkx as nx
import pytest

from tests.core.test_reading_tables import edges_of, read
from tests.core.writing import MATRICES, PAIRS, UNWEIGHTED, WEIGHTED

ATLAS = [graph for graph in nx.graph_atlas_g()[:53] if graph.edges]
NAMES = [range(5), range(1, 6), "ABCDE", "甲乙丙丁戊", ["Ann", "Bo", "Cy", "Dee", "Eve"]]
NOTATIONS = UNWEIGHTED | WEIGHTED | MATRICES | PAIRS


def examples(notation):
    chance = random.Random(notation)
    for shape in ATLAS:
        if notation in PAIRS and nx.number_of_isolates(shape):
            continue
        names = range(5) if notation in MATRICES else chance.choice(NAMES)
        order = chance.sample(names[: len(shape)], len(shape))
        graph = nx.empty_graph(names[: len(shape)])
        weights = [1, 2, 3, 0.5] if notation in WEIGHTED | MATRICES else [1]
        graph.add_weighted_edges_from(
            (order[u], order[v], chance.choice(weights)) for u, v in shape.edges
        )
        yield graph


def is_same(loaded, graph):
    edges = {tuple(sorted(map(str, (u, v)))): w for u, v, w in graph.edges(data="weight")}
    return edges_of(loaded) == edges and set(loaded.graph.labels) == set(map(str, graph))


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_small_graph_is_read_back_or_offered_in_a_tie(notation):
    second_choices = []
    for graph in examples(notation):
        loaded = read(text := NOTATIONS[notation](graph))
        if not is_same(loaded, graph):
            assert any(is_same(read(text, rival.options), graph) for rival in loaded.rivals), text
            second_choices.append(text)
    # In networkx's adjlist, 0 1 2 is also a weighted edge. Other notations seldom leave a doubt.
    assert len(second_choices) <= (8 if notation == "adjlist" else 2), second_choices
