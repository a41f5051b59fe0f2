from itertools import islice

import pytest
import torch
from torch_geometric.nn import GCNConv

from gcn_core.examples.gallery import gallery_example
from gcn_core.normalization import Aggregation
from gcn_core.small_network import HIDDEN, LEARNING_RATE, descent, loss, predictions

CLUB = gallery_example("karate").graph
LEADERS, SIDES = torch.tensor([0, 33]), torch.tensor([0, 1])


def test_twenty_steps_are_those_of_pyg_under_plain_gradient_descent():
    S, H = Aggregation().matrix(CLUB).to_dense(), torch.eye(34, dtype=torch.float64)
    first, last = islice(descent(S, H, LEADERS, SIDES, seed=3), 0, 21, 20)
    layers = [GCNConv(*sizes, bias=False).double() for sizes in [(34, HIDDEN), (HIDDEN, 2)]]
    for conv, W in zip(layers, first, strict=True):
        conv.lin.weight.data = W[0].T.clone()
    edges = torch.cat([CLUB.edges, CLUB.edges.flip(1)]).T

    def scores():
        return layers[1](layers[0](H, edges).relu(), edges)

    optimizer = torch.optim.SGD([conv.lin.weight for conv in layers], lr=LEARNING_RATE)
    for _ in range(20):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(scores()[LEADERS], SIDES).backward()
        optimizer.step()
    torch.testing.assert_close(predictions(S, H, *last)[0], scores().softmax(dim=1))


def test_the_loss_counts_only_the_labelled_nodes():
    p = torch.tensor([[0.5, 0.5], [0.01, 0.99], [0.75, 0.25]])
    assert loss(p, torch.tensor([0, 2]), SIDES).item() == pytest.approx((0.6931 + 1.3863) / 2, 1e-4)
