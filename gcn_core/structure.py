"""Facts about a graph's shape that decide where smoothing ends."""

import numpy as np
import torch
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from torch import Tensor

from gcn_core.graph import Graph


def _label_components(edges: Tensor, size: int) -> Tensor:
    """Given just the form that it works in, SciPy converts nothing, and takes half as long."""
    ends = edges.numpy()
    rows, columns = ends[ends[:, 0].argsort()].T.astype(np.int32, order="C")
    starts = rows.searchsorted(np.arange(size + 1)).astype(np.int32)
    pattern = csr_array((np.ones(len(ends)), columns, starts), shape=(size, size))
    return torch.from_numpy(connected_components(pattern, directed=False)[1]).long()


def components(graph: Graph) -> Tensor:
    """Each node's connected component: 0, 1, ..."""
    return _label_components(graph.edges, graph.num_nodes)


def in_bipartite_component(graph: Graph) -> Tensor:
    """For each node, whether its component has an edge and two sides that every edge crosses.

    Copy each node, and let every edge join an original to a copy. A node then reaches its own
    copy exactly when its component has an odd cycle.
    """
    size, to_copy = graph.num_nodes, torch.tensor([0, graph.num_nodes])
    crossing = torch.cat([graph.edges + to_copy, graph.edges + to_copy.flip(0)])
    labels = _label_components(crossing, 2 * size)
    has_edge = torch.bincount(graph.edges.flatten(), minlength=size) > 0
    return has_edge & (labels[:size] != labels[size:])
