"""Random graphs with a chosen share of their edges inside a class, and what a round does there."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from gcn_core.passing import LAYERS, Edges
from gcn_core.separation import centroid_accuracy, probe_accuracy

NODES, DEGREE = 300, 10
EDGES = NODES * DEGREE // 2
# The classes' centres lie on a circle. At these radii, features alone get about 3 in 4 right.
RADII = {2: 0.75, 5: 1.9}


@dataclass(frozen=True, eq=False)
class Mixtures:
    """One set of nodes, joined up in a different way for each share."""

    classes: Tensor  # (nodes,)
    H: Tensor  # (nodes, 2): the class's centre, plus noise of size 1
    edges: Tensor  # (shares, edges, 2)

    @classmethod
    def drawn(cls, classes: int, shares: Sequence[float], seed: int) -> "Mixtures":
        """From one share to the next, only as many edges move as must."""
        generator = torch.Generator().manual_seed(seed)
        members = torch.arange(NODES) * classes // NODES
        angles = 2 * math.pi * members.double() / classes
        centres = RADII[classes] * torch.stack([angles.cos(), angles.sin()], dim=1)
        H = centres + torch.randn(NODES, 2, generator=generator, dtype=torch.float64)

        pairs = torch.triu_indices(NODES, NODES, offset=1).T
        is_inside = members[pairs[:, 0]] == members[pairs[:, 1]]
        inside, between = (
            some[torch.randperm(len(some), generator=generator)[:EDGES]]
            for some in (pairs[is_inside], pairs[~is_inside])
        )
        counts = [round(share * EDGES) for share in shares]
        return cls(members, H, torch.stack([torch.cat([inside[:n], between[n:]]) for n in counts]))

    def aggregated(self, layer: str) -> Tensor:
        """What that layer gathers on each graph: (shares, nodes, 2). They run as one graph."""
        count = len(self.edges)
        ends = (self.edges + NODES * torch.arange(count)[:, None, None]).flatten(0, 1)
        edges = Edges.directed(ends.flatten(), ends.flip(1).flatten(), count * NODES)
        return LAYERS[layer].steps(edges, self.H.repeat(count, 1), {}).aggregated.view(count, -1, 2)

    def side_by_side(self) -> Tensor:
        """A node's own features, then its neighbours' mean: (shares, nodes, 4)."""
        heard = self.aggregated("sage")
        return torch.cat([self.H.expand_as(heard), heard], dim=-1)

    def accuracies(self) -> Tensor:
        """Of the features alone, of one GCN round, and with a self-weight: (3, shares)."""
        alone = centroid_accuracy(self.H, self.classes).expand(len(self.edges))
        blended = centroid_accuracy(self.aggregated("gcn"), self.classes)
        return torch.stack([alone, blended, probe_accuracy(self.side_by_side(), self.classes)])
