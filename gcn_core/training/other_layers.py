"""Stacks of GraphSAGE, GIN and GAT layers, from the parts in `gcn_core.passing`.

Each multiplies by W before it aggregates. That gives the same result, and the features stay sparse.
"""

import torch
from torch import Generator, Tensor, nn
from torch.nn.functional import elu

from gcn_core.passing import LAYERS
from gcn_core.passing.aggregators import attention_scores
from gcn_core.training.model import Model, Shape
from gcn_core.training.operators import SparseMatrix

HEADS = 8


class Stacked(Model):
    """σ follows every layer but the last. Each layer has its W and one other weight."""

    def __init__(
        self, sizes: list[tuple[int, int]], others: list[tuple[int, int]], generator: Generator
    ) -> None:
        super().__init__(sizes, generator)
        self.others = self.drawn(others)

    def first_layer(self) -> list[Tensor]:
        return [self.weights[0], self.others[0]]

    def layer(self, k: int, S: SparseMatrix, H: Tensor | SparseMatrix) -> Tensor:
        raise NotImplementedError

    def sigma(self, H: Tensor) -> Tensor:
        return H.relu()

    def forward(self, S: SparseMatrix, X: SparseMatrix) -> list[Tensor]:
        *hidden, last = range(len(self.weights))
        H: Tensor | SparseMatrix = X
        outputs = []
        for k in hidden:
            outputs.append(H := self.sigma(self.layer(k, S, H)))
        return [*outputs, self.layer(last, S, H)]


class SAGE(Stacked):
    """The mean of the neighbours. The other weight is W_self."""

    def __init__(self, shape: Shape, generator: Generator) -> None:
        super().__init__(shape.chain(shape.layers), shape.chain(shape.layers), generator)

    def layer(self, k: int, S: SparseMatrix, H: Tensor | SparseMatrix) -> Tensor:
        both = torch.cat([self.weights[k], self.others[k]], dim=1)
        sent, own = self.linear(H, both).chunk(2, dim=1)
        return LAYERS["sage"].update(own, S @ sent.contiguous(), {})[-1]


class GIN(Stacked):
    """With ε = 0. W and the other weight are the two layers of its MLP."""

    def __init__(self, shape: Shape, generator: Generator) -> None:
        ends = shape.chain(shape.layers)
        firsts = [(features, shape.width) for features, _ in ends]
        super().__init__(firsts, [(shape.width, outputs) for _, outputs in ends], generator)

    def layer(self, k: int, S: SparseMatrix, H: Tensor | SparseMatrix) -> Tensor:
        sent = self.linear(H, self.weights[k])
        return LAYERS["gin"].update(sent, S @ sent, {"W2": self.others[k]})[-1]


class GAT(Stacked):
    """As in Veličković et al. 2018: heads side by side, ELU, and dropout on the attention too.

    Their published code also has biases, and dropout on the messages, so this has both.
    A hidden layer's width is shared by as many equal heads as it allows, up to 8. The last layer
    has one head. The other weight has a row a_recv for each head, then a row a_send for each.
    """

    def __init__(self, shape: Shape, generator: Generator) -> None:
        heads = max(count for count in range(1, HEADS + 1) if shape.width % count == 0)
        hidden = [(2 * heads, shape.width // heads)] * (shape.layers - 1)
        super().__init__(shape.chain(shape.layers), [*hidden, (2, shape.classes)], generator)
        self.biases = nn.ParameterList(torch.zeros(W.shape[1]) for W in self.weights)

    def sigma(self, H: Tensor) -> Tensor:
        return elu(H)

    def layer(self, k: int, S: SparseMatrix, H: Tensor | SparseMatrix) -> Tensor:
        a_recv, a_send = self.others[k].chunk(2)
        sent = torch.unflatten(
            self.linear(H, self.weights[k]), 1, a_send.shape
        )  # (nodes, heads, width of a head)
        scores = attention_scores(S.edges, sent, {"a_recv": a_recv, "a_send": a_send})
        shares = self.dropped(S.edges.softmax(scores))  # (edges, heads)
        aggregated = S.by_heads(shares, self.dropped(sent))
        return LAYERS["gat"].update(sent, aggregated, {"b": self.biases[k]})[-1]
