"""What all models share. Each returns every layer's output; the last is the class scores."""

from dataclasses import dataclass
from itertools import pairwise

import torch
from torch import Generator, Tensor, nn

from gcn_core.training.operators import SparseMatrix, dropout
from gcn_core.untrained import glorot


@dataclass(frozen=True)
class Shape:
    features: int
    width: int
    classes: int
    layers: int

    def chain(self, layers: int) -> list[tuple[int, int]]:
        """The size of each layer's W."""
        return list(pairwise([self.features, *[self.width] * (layers - 1), self.classes]))


class Model(nn.Module):
    """Weights without biases, as in Kipf & Welling 2017, and dropout that is off in eval mode."""

    dropout_rate = 0.5

    def __init__(self, sizes: list[tuple[int, int]], generator: Generator) -> None:
        super().__init__()
        self.generator = generator
        self.weights = self.drawn(sizes)

    def drawn(self, sizes: list[tuple[int, int]]) -> nn.ParameterList:
        return nn.ParameterList(
            glorot(*size, generator=self.generator, dtype=torch.float32) for size in sizes
        )

    def first_layer(self) -> list[Tensor]:
        return [self.weights[0]]

    def dropped(self, values: Tensor) -> Tensor:
        return dropout(values, self.dropout_rate, self.generator) if self.training else values

    def linear(self, H: Tensor | SparseMatrix, W: Tensor) -> Tensor:
        if isinstance(H, Tensor):
            return self.dropped(H) @ W
        return (H.dropped(self.dropout_rate, self.generator) if self.training else H) @ W

    def convolve(self, S: SparseMatrix, H: Tensor | SparseMatrix, W: Tensor) -> Tensor:
        """S H W. Multiplying by W first keeps the sparse product narrow."""
        return S @ self.linear(H, W)
