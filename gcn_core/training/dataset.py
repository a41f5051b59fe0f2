"""A graph with features, classes and a split, and the two that need no download."""

from dataclasses import dataclass, replace
from functools import cache

import torch
from torch import Tensor

from gcn_core.examples.gallery import gallery_example
from gcn_core.graph import Graph

NOISY_FEATURES, NOISE = 32, 3.0
WIDE = 50  # features; a wider table may be a bag of words


@dataclass(frozen=True, eq=False)
class Split:
    """Node numbers. Only `train` gives gradients, and only `validation` chooses anything."""

    train: Tensor
    validation: Tensor
    test: Tensor


@dataclass(frozen=True, eq=False)
class Dataset:
    graph: Graph
    features: Tensor  # (nodes, features): sparse COO, float32
    classes: Tensor  # (nodes,): 0, 1, ...; -1 where it is not known
    split: Split
    class_names: tuple[str, ...] = ()  # if they have any
    positions: Tensor | None = None  # (nodes, 2), if it comes with a drawing
    standardized: bool = False  # as a student's own features are

    @property
    def num_classes(self) -> int:
        return int(self.classes.max()) + 1

    def resplit(self, seed: int) -> "Dataset":
        """60% to train on, 20% to validate and 20% to test, as in Xu et al. 2018."""
        nodes = _shuffled_known(self.classes, seed)
        cuts = [round(share * len(nodes)) for share in (0.6, 0.8)]
        return replace(self, split=Split(*nodes.tensor_split(cuts)))


def _shuffled_known(classes: Tensor, seed: int) -> Tensor:
    known = (classes >= 0).nonzero()[:, 0]
    return known[torch.randperm(len(known), generator=torch.Generator().manual_seed(seed))]


def few_labels(classes: Tensor, per_class: int) -> Split:
    """Train on a few nodes of each class. A third of the rest validate, and the others test."""
    nodes = _shuffled_known(classes, seed=0)
    seen = torch.nn.functional.one_hot(classes[nodes]).cumsum(dim=0)
    chosen = seen.gather(1, classes[nodes, None])[:, 0] <= per_class
    rest = nodes[~chosen]
    return Split(nodes[chosen], rest[: len(rest) // 3], rest[len(rest) // 3 :])


def can_split(classes: Tensor) -> bool:
    """Whether there are two classes, and nodes left to validate and test on."""
    count = int(classes.max()) + 1
    return count >= 2 and int((classes >= 0).sum()) >= count + 3


def standardize(features: Tensor) -> Tensor:
    """Give each column mean 0 and standard deviation 1.

    Without biases, a network gives x and 3x the same class, so ages 20 and 60 need opposite signs.
    Two kinds of column keep their zeros, and are only scaled: a constant one, which would vanish,
    and a wide table's columns of mostly zeros, which would fill the memory.
    """
    X = features / features.abs().amax(dim=0).clamp(min=1e-300)  # so that no square underflows
    mean, spread = X.mean(dim=0), X.std(dim=0, correction=0)
    filled = X.count_nonzero(dim=0)
    is_sparse = (2 * filled < len(X)) & (X.shape[1] > WIDE)
    keeps_zeros = is_sparse | (spread < 1e-12)
    typical_entry = (X.square().sum(dim=0) / filled).sqrt().nan_to_num(nan=1)
    return (X - mean.where(~keeps_zeros, 0)) / spread.where(~keeps_zeros, typical_entry)


def from_classes(graph: Graph, features: Tensor | None, classes: Tensor) -> Dataset:
    """Any graph with classes. About a fifth of them are known, and at most 20 of each class."""
    if features is None:
        generator = torch.Generator().manual_seed(0)
        X = torch.randn(graph.num_nodes, NOISY_FEATURES, generator=generator)
    else:
        X = standardize(features)
    typical_length = X.square().sum(dim=1).mean().sqrt().item() or 1
    a_fifth = int((classes >= 0).sum()) // (5 * (int(classes.max()) + 1))
    split = few_labels(classes, max(1, min(20, a_fifth)))
    X = (X / typical_length).float().to_sparse()
    return Dataset(graph, X, classes, split, standardized=features is not None)


@cache
def karate() -> Dataset:
    """One-hot features, so the edges are all there is to go on. Two members a faction are known."""
    club = gallery_example("karate")
    features = torch.eye(club.graph.num_nodes).to_sparse()
    split = few_labels(club.groups, 2)
    return Dataset(club.graph, features, club.groups, split, positions=club.positions)


@cache
def communities() -> Dataset:
    """Each class has a random centre in feature space. The noise around it is three times that."""
    blocks, generator = gallery_example("communities-300"), torch.Generator().manual_seed(0)
    centres = torch.randn(blocks.num_groups, NOISY_FEATURES, generator=generator)
    noise = NOISE * torch.randn(blocks.graph.num_nodes, NOISY_FEATURES, generator=generator)
    features = torch.nn.functional.normalize(centres[blocks.groups] + noise).to_sparse()
    split = few_labels(blocks.groups, 10)
    return Dataset(blocks.graph, features, blocks.groups, split, positions=blocks.positions)
