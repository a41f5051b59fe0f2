"""Directed, weighted edges, and what a node can do with the values that arrive along them."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor

from gcn_core.graph import Graph
from gcn_core.numerics.sparse import sparse_matrix


@dataclass(frozen=True, eq=False)
class Edges:
    """Edge e carries a message from senders[e] to receivers[e], so A_ij is the edge from j to i.

    They are sorted by receiver, then by sender. An edge of weight 2 counts as two edges.
    """

    senders: Tensor
    receivers: Tensor
    weights: Tensor  # positive
    num_nodes: int

    @classmethod
    def of(cls, graph: Graph) -> Edges:
        """Each edge of an undirected graph, both ways."""
        return cls.from_matrix(graph.adjacency())

    @classmethod
    def directed(
        cls, senders: Tensor, receivers: Tensor, num_nodes: int, weights: Tensor | None = None
    ) -> Edges:
        """In any order. Repeated edges add their weights."""
        weights = torch.ones(len(senders), dtype=torch.float64) if weights is None else weights
        return cls.from_matrix(sparse_matrix(receivers, senders, weights, num_nodes))

    @classmethod
    def from_matrix(cls, A: Tensor) -> Edges:
        """Row i of A, dense or sparse, lists what node i receives."""
        A = A.to_sparse().coalesce()
        present = A.values() != 0
        receivers, senders = A.indices()[:, present]
        return cls(senders, receivers, A.values()[present], len(A))

    def with_loops(self) -> Edges:
        """A loop of weight 1 on each node that has none."""
        looped = self.senders[self.senders == self.receivers]
        nodes = (looped.bincount(minlength=self.num_nodes) == 0).nonzero()[:, 0]
        senders, receivers = torch.cat([self.senders, nodes]), torch.cat([self.receivers, nodes])
        weights = torch.cat([self.weights, self.weights.new_ones(len(nodes))])
        return Edges.directed(senders, receivers, self.num_nodes, weights)

    def matrix(self, values: Tensor | None = None) -> Tensor:
        """A, sparse. Or, given a value for each edge, the matrix of those."""
        values = self.weights if values is None else values
        return sparse_matrix(self.receivers, self.senders, values, self.num_nodes)

    def at_senders(self, values: Tensor) -> Tensor:
        """From a row for each node to a row for each edge."""
        return values.index_select(0, self.senders)

    def at_receivers(self, values: Tensor) -> Tensor:
        return values.index_select(0, self.receivers)

    def sum(self, values: Tensor) -> Tensor:
        """From a row for each edge to a row for each node: the total of what it receives."""
        return self._zeros(values).scatter_add_(0, self._places(values), values)

    def max(self, values: Tensor) -> Tensor:
        """The largest that each node receives, entry by entry, or 0 if it receives nothing."""
        places = self._places(values)
        return self._zeros(values).scatter_reduce(0, places, values, "amax", include_self=False)

    def softmax(self, scores: Tensor) -> Tensor:
        """Shares in proportion to weight · exp(score), which sum to 1 at each receiver."""
        lowered = scores - self.at_receivers(self.max(scores.detach()))  # so exp cannot overflow
        sizes = (lowered.exp().t() * self.weights.to(scores.dtype)).t()
        return sizes / self.at_receivers(self.sum(sizes))

    def _zeros(self, like: Tensor) -> Tensor:
        return like.new_zeros(self.num_nodes, *like.shape[1:])

    def _places(self, values: Tensor) -> Tensor:
        if values.dim() == 1:
            return self.receivers
        return self.receivers.view(-1, *[1] * (values.dim() - 1)).expand_as(values)
