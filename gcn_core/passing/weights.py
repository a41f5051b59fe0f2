"""The numbers that a layer learns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from torch import Tensor

Weights = Mapping[str, Tensor]


@dataclass(frozen=True)
class Weight:
    """Any weight may be left out. A matrix is then the identity, and the others are 0."""

    name: str
    symbol: str  # LaTeX
    axes: tuple[Literal["in", "out"], ...]  # sized by the layer's input, or by its output
    starts_at_zero: bool = False

    def shape(self, features: int, width: int) -> tuple[int, ...]:
        return tuple(features if axis == "in" else width for axis in self.axes)


def times(H: Tensor, weights: Weights, name: str) -> Tensor:
    return H @ weights[name] if name in weights else H


def plus(H: Tensor, weights: Weights, name: str) -> Tensor:
    return H + weights[name] if name in weights else H
