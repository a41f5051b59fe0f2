"""What a GCN with random weights makes of a graph, after the picture in Li, Han & Wu 2018."""

import math

import torch
from torch import Generator, Tensor

from gcn_core.layers import layer

HIDDEN, OUTPUTS = 16, 2


def glorot(*shape: int, generator: Generator, dtype: torch.dtype = torch.float64) -> Tensor:
    """Uniform weights for the last two sizes, scaled as in Glorot & Bengio 2010."""
    bound = math.sqrt(6 / (shape[-2] + shape[-1]))
    return torch.empty(shape, dtype=dtype).uniform_(-bound, bound, generator=generator)


def untrained_outputs(
    S: Tensor, deepest: int, draws: int, seed: int, features: Tensor | None = None
) -> Tensor:
    """Outputs at each depth from 1: (deepest, draws, nodes, 2). No features means one-hot.

    Within a draw the networks share their hidden layers, and each has its own last layer, which
    has no ReLU.
    """
    generator, S = torch.Generator().manual_seed(seed), S.to_dense()
    H, outputs = torch.eye(len(S), dtype=S.dtype) if features is None else features, []
    for _ in range(deepest):
        outputs.append(layer(S, H, glorot(draws, H.shape[-1], OUTPUTS, generator=generator)))
        H = layer(S, H, glorot(draws, H.shape[-1], HIDDEN, generator=generator), "relu")
    return torch.stack(outputs)
