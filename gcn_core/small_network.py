"""A whole GCN, small enough to read: two layers, trained by plain gradient descent."""

from collections.abc import Iterator

import torch
from torch import Tensor

from gcn_core.layers import layer
from gcn_core.untrained import glorot

HIDDEN = 8
LEARNING_RATE = 0.5


def predictions(S: Tensor, H: Tensor, W1: Tensor, W2: Tensor) -> Tensor:
    """softmax(S σ(S H W₁) W₂): each row holds one node's probabilities."""
    return layer(S, layer(S, H, W1, "relu"), W2).softmax(dim=-1)


def loss(probabilities: Tensor, labelled: Tensor, labels: Tensor) -> Tensor:
    """The mean of −ln p, where p is what a labelled node gives to its true class."""
    return -probabilities[..., labelled, labels].log().mean(dim=-1)


def descent(
    S: Tensor, H: Tensor, labelled: Tensor, labels: Tensor, seed: int, draws: int = 1
) -> Iterator[tuple[Tensor, Tensor]]:
    """W₁ and W₂ at the start and after each step, for several random starts side by side."""
    generator = torch.Generator().manual_seed(seed)
    W1 = glorot(draws, H.shape[1], HIDDEN, generator=generator)
    W2 = glorot(draws, HIDDEN, int(labels.max()) + 1, generator=generator)
    while True:
        yield W1, W2
        with torch.enable_grad():
            free = W1.detach().requires_grad_(), W2.detach().requires_grad_()
            total = loss(predictions(S, H, *free), labelled, labels).sum()
            slope1, slope2 = torch.autograd.grad(total, free)
        W1, W2 = W1 - LEARNING_RATE * slope1, W2 - LEARNING_RATE * slope2
