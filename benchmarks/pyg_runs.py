"""The baselines for training: the lab's models in PyTorch Geometric, evaluated each epoch."""

from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, dropout, elu
from torch_geometric.nn import GATConv, GCNConv, GINConv, SimpleConv

from gcn_core.training.dataset import Dataset
from gcn_core.training.recipe import Recipe

Features = Callable[[bool], Tensor]  # with or without dropout


class Sage(nn.Module):
    """SAGEConv would aggregate the wide features. Multiplying by W first is far quicker."""

    def __init__(self, features: int, width: int) -> None:
        super().__init__()
        self.linear, self.gather = nn.Linear(features, 2 * width, bias=False), SimpleConv()
        nn.init.xavier_uniform_(self.linear.weight)

    def forward(self, H: Tensor, S: Tensor) -> Tensor:
        sent, own = self.linear(H).chunk(2, dim=1)
        return torch.as_tensor(own + self.gather(sent, S))


class Gin(nn.Module):
    """The MLP's first matrix comes before the sum, for the same reason."""

    def __init__(self, features: int, outputs: int) -> None:
        super().__init__()
        self.linear = nn.Linear(features, 16, bias=False)
        self.conv = GINConv(nn.Sequential(nn.ReLU(), nn.Linear(16, outputs, bias=False)))
        for matrix in self.parameters():
            nn.init.xavier_uniform_(matrix)

    def forward(self, H: Tensor, A: Tensor) -> Tensor:
        return torch.as_tensor(self.conv(self.linear(H), A))


def _gat(features: int, width: int) -> nn.Module:
    heads = 8 if width == 64 else 1
    conv: nn.Module = GATConv(features, width // heads, heads, dropout=0.6, add_self_loops=False)
    return conv


TUNED: dict[str, Callable[[int, int], nn.Module]] = {
    "gcn": lambda features, width: GCNConv(features, width, bias=False, normalize=False),
    "sage": Sage,
    "gin": Gin,
    "gat": _gat,
}


def usual(data: Dataset) -> float:
    """The GCN as in its examples: dense features and an edge list."""
    X, edges = data.features.to_dense(), data.graph.adjacency().indices()

    def layer(features: int, width: int) -> nn.Module:
        conv: nn.Module = GCNConv(features, width, bias=False, cached=True)
        return conv

    return _run(data, Recipe(), layer, edges, lambda on: dropout(X, training=on), fused=False)


def fastest(data: Dataset, recipe: Recipe, layout: torch.layout) -> float:
    """Sparse features with dropout on the non-zeros, S or the loops made once, and fused Adam."""
    X = data.features.coalesce().to_sparse(layout=layout)
    S = recipe.aggregation.matrix(data.graph).float()
    graph = S.indices().flip(0) if recipe.model == "gat" else S.to_sparse_csr()

    def features(training: bool) -> Tensor:
        if not training:
            return X
        values = dropout(X.values(), recipe.dropout)
        if layout == torch.sparse_csr:
            indices = X.crow_indices(), X.col_indices()
            return torch.sparse_csr_tensor(*indices, values, X.shape, check_invariants=False)
        return torch.sparse_coo_tensor(
            X.indices(), values, X.shape, is_coalesced=True, check_invariants=False
        )

    return _run(data, recipe, TUNED[recipe.model], graph, features, fused=True)


def _run(
    data: Dataset,
    recipe: Recipe,
    layer: Callable[[int, int], nn.Module],
    graph: Tensor,
    features: Features,
    fused: bool,
) -> float:
    torch.manual_seed(0)
    first, second = (
        layer(data.features.shape[1], recipe.width),
        layer(recipe.width, data.num_classes),
    )
    groups = [
        {"params": first.parameters(), "weight_decay": 5e-4},
        {"params": second.parameters(), "weight_decay": 5e-4 * recipe.decays_every_layer},
    ]
    optimizer = torch.optim.Adam(groups, lr=recipe.learning_rate, fused=fused)
    sigma = elu if recipe.model == "gat" else torch.relu

    def scores(training: bool) -> Tensor:
        hidden = sigma(first.train(training)(features(training), graph))
        return torch.as_tensor(
            second.train(training)(dropout(hidden, recipe.dropout, training), graph)
        )

    split, history = data.split, []
    for _ in range(recipe.epochs):
        optimizer.zero_grad()
        torch.autograd.backward(cross_entropy(scores(True)[split.train], data.classes[split.train]))
        optimizer.step()
        with torch.no_grad():
            right = (scores(False).argmax(dim=1) == data.classes).float()
            history.append([right[part].mean().item() for part in (split.validation, split.test)])
    return max(history, key=lambda accuracies: accuracies[0])[1]
