"""The karate club with two labels, learned with its friendships and without them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

import torch
from torch import Tensor

from gcn_core.examples.gallery import gallery_example
from gcn_core.normalization import Aggregation
from gcn_core.small_network import descent, loss, predictions

CLUB = gallery_example("karate")
LEADERS = torch.tensor([0, 33])
LABELS = CLUB.groups[LEADERS]
OTHERS = torch.arange(1, 33)
H = torch.eye(CLUB.graph.num_nodes, dtype=torch.float64)
S = Aggregation().matrix(CLUB.graph).to_dense()
EPOCHS = range(0, 101, 2)


@dataclass(frozen=True)
class Run:
    probabilities: Tensor  # (epochs, draws, members, sides)
    W1: Tensor  # of the first draw, at the end
    W2: Tensor

    def losses(self) -> Tensor:
        return loss(self.probabilities, LEADERS, LABELS)

    def right(self) -> Tensor:
        """How many of the members without a label are given their true side."""
        return (self.probabilities.argmax(dim=-1) == CLUB.groups)[..., OTHERS].sum(dim=-1)


@lru_cache(maxsize=64)
def trained(seed: int, *, with_graph: bool, draws: int = 1) -> Run:
    mixing = S if with_graph else torch.eye(len(S), dtype=S.dtype)
    steps = descent(mixing, H, LEADERS, LABELS, seed, draws)
    weights = list(islice(steps, 0, EPOCHS.stop, EPOCHS.step))
    frames = torch.stack([predictions(mixing, H, *pair) for pair in weights])
    return Run(frames, weights[-1][0][0], weights[-1][1][0])
