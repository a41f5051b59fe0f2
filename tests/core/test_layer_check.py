"""`check_layer` passes layers that are equivariant by construction, and catches the others."""

import pytest
import torch
from torch_geometric import nn as pyg
from torch_geometric.utils import degree, to_dense_adj

from gcn_core import GraphError, check_layer

STANDARD = {
    "gcn": lambda: pyg.GCNConv(2, 4),
    "sage-max": lambda: pyg.SAGEConv(2, 4, aggr="max"),
    "sage-lazy": lambda: pyg.SAGEConv(-1, 4, normalize=True),
    "gin-batch-norm": lambda: pyg.GINConv(pyg.MLP([2, 8, 4])),
    "gat": lambda: pyg.GATConv(2, 4, heads=2),
    "gat-v2": lambda: pyg.GATv2Conv(2, 4, dropout=0.5).eval(),
    "cheb": lambda: pyg.ChebConv(2, 4, K=3),
    "appnp": lambda: pyg.APPNP(K=10, alpha=0.1),
    "pair-norm": lambda: pyg.Sequential("x, e", [(pyg.GCNConv(2, 4), "x, e -> x"), pyg.PairNorm()]),
    "float64": lambda: pyg.GCNConv(2, 4).double(),
    "bfloat16": lambda: pyg.SAGEConv(2, 4).bfloat16(),
}


@pytest.fixture(autouse=True)
def seeded():
    with torch.random.fork_rng():
        torch.manual_seed(1)
        yield


def summed(x, edge_index):
    return x.index_add(0, edge_index[1], x[edge_index[0]])


def old_degrees():
    table = {}

    def layer(x, edge_index):
        d = table.setdefault(len(x), degree(edge_index[1], len(x)) + 1)
        return summed(x, edge_index) / d[:, None]

    return layer


def by_number(x, edge_index):
    return summed(x, edge_index) * torch.arange(1, len(x) + 1)[:, None]


def first_of_equals(x, _edge_index):
    return x * (torch.arange(len(x)) == x[:, 0].argmax())[:, None]


MISTAKEN = {
    "old-adjacency": lambda: pyg.GCNConv(2, 4, cached=True),
    "old-degrees": old_degrees,
    "by-number": lambda: by_number,
    "lstm": lambda: pyg.SAGEConv(2, 4, aggr="lstm"),
    "tie-broken-by-number": lambda: first_of_equals,
    "tiny-outputs": lambda: lambda x, e: 1e-20 * by_number(x, e),
    "slight-in-float64": lambda: (
        lambda x, e, W=torch.eye(2).double(): (  # noqa: B008
            (summed(x, e) + 1e-8 * by_number(x, e)) @ W
        )
    ),
}


@pytest.mark.parametrize("name", STANDARD)
def test_pytorch_geometrics_layers_pass(name):
    report = check_layer(STANDARD[name]())
    assert (report.equivariant, report.counterexample, report.random) == (True, None, False)


def test_rounding_in_ten_sum_rounds_is_no_mistake():
    def deep(x, edge_index):
        for _ in range(10):
            x = summed(x, edge_index)
        return x

    report = check_layer(deep, features=3)
    assert report.equivariant
    assert 0 < report.error < 1e-5


@pytest.mark.parametrize("name", MISTAKEN)
def test_a_mistake_gets_a_counterexample_of_three_nodes(name):
    report = check_layer(MISTAKEN[name]())
    assert not report
    assert not report.random
    assert report.counterexample.graph.num_nodes == 3
    assert str(report).startswith("Not equivariant. Node ")
    assert "edges 0-1, 1-2" in str(report)


def test_the_counterexample_can_be_replayed():
    layer = MISTAKEN["lstm"]()
    found = check_layer(layer).counterexample
    moved = found.renumbered()
    first = layer(found.features, found.edge_index)[found.order]
    assert not torch.allclose(first, layer(moved.features, moved.edge_index), atol=1e-4)


@pytest.mark.parametrize("p", [0.6, 0.02])
def test_dropout_is_called_random_and_not_a_mistake(p):
    report = check_layer(pyg.GATConv(2, 4, dropout=p))
    assert (report.equivariant, report.random, report.counterexample) == (False, True, None)
    assert "eval()" in str(report)


@pytest.mark.parametrize(
    ("layer", "said"),
    [
        (lambda x, e: summed(x, e) / degree(e[1], len(x))[:, None], "NaN or infinity"),
        (lambda x, e: to_dense_adj(e)[0] @ x, "fails on this example"),
    ],
)
def test_a_lone_node_shows_a_division_by_zero_and_a_guessed_size(layer, said):
    report = check_layer(layer)
    assert not report.equivariant
    assert said in str(report)
    assert report.counterexample.graph.edges.tolist() == [[0, 1]]


def test_the_layer_and_the_random_state_are_left_alone():
    layer = STANDARD["gin-batch-norm"]()
    before = [torch.get_rng_state(), *(value.clone() for value in layer.state_dict().values())]
    check_layer(layer)
    assert all(map(torch.equal, before, [torch.get_rng_state(), *layer.state_dict().values()]))


@pytest.mark.parametrize(
    ("layer", "features", "said"),
    [
        (pyg.GCNConv(5, 4), 2, "features=2"),
        (pyg.GCNConv, 2, "something to call"),
        (summed, 0, "1 or more"),
        (lambda x, e: x.sum(dim=0), 2, "a row for each of 3 nodes"),
    ],
)
def test_what_cannot_be_checked_is_refused_with_its_cause(layer, features, said):
    with pytest.raises(GraphError, match=said):
        check_layer(layer, features)
