"""A look inside a model: its predictions, and each layer's picture, smoothness and gradient."""

from dataclasses import dataclass

import torch
from torch import Tensor

from gcn_core.normalization import Aggregation
from gcn_core.numerics.projection import principal_plane
from gcn_core.smoothing import dirichlet_energy
from gcn_core.training.dataset import Dataset

PICTURED_NODES = 350
MOST_PICTURED_ROWS = 64  # of a W
SNAPSHOT_SHARES = (0, 0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.375, 0.5, 0.75, 1)  # of the epochs


@dataclass(frozen=True, eq=False)
class Snapshot:
    pictures: Tensor  # (outputs, pictured nodes, 2): two principal components, at their true size
    energies: list[float]  # of each output: Dirichlet energy ÷ ‖H‖², of the kind that fits S
    gradients: list[float]  # of each W: ‖∂loss/∂W‖, without the weight decay
    classes: Tensor  # (nodes,): each node's likeliest class
    confidence: Tensor  # (nodes,): its probability
    weights: dict[int, Tensor]  # the first and last W if they are small, by layer from 1


def snapshot_epochs(epochs: int) -> set[int]:
    return {round(share * epochs) for share in SNAPSHOT_SHARES}


def pictured_nodes(data: Dataset) -> Tensor:
    """A fixed sample of the nodes whose class is known, in order."""
    known = (data.classes >= 0).nonzero()[:, 0]
    sample = torch.randperm(len(known), generator=torch.Generator().manual_seed(0))
    return known[sample[:PICTURED_NODES]].sort().values


def take_snapshot(
    data: Dataset,
    aggregation: Aggregation,
    outputs: list[Tensor],
    weights: list[Tensor],
    previous: Snapshot | None,
) -> Snapshot:
    """Each picture is turned to match the same layer's last one, or else the layer before."""
    nodes = pictured_nodes(data)
    pictures: list[Tensor] = []
    energies = []
    for layer, output in enumerate(outputs):
        H = output.double()
        like = previous.pictures[layer] if previous else pictures[-1] if pictures else None
        pictures.append(principal_plane(H[nodes], like))
        size = H.square().sum().clamp_min(1e-300)
        energies.append((dirichlet_energy(data.graph, H, aggregation) / size).item())
    norms = [0 if W.grad is None else W.grad.double().norm().item() for W in weights]
    scores, ends = outputs[-1], {1: weights[0], len(weights): weights[-1]}
    small = {i: W.detach().clone() for i, W in ends.items() if len(W) <= MOST_PICTURED_ROWS}
    classes, confidence = scores.argmax(dim=1).short(), scores.softmax(dim=1).amax(dim=1)
    return Snapshot(torch.stack(pictures), energies, norms, classes, confidence, small)
