"""How a graph is drawn, and what its nodes are called."""

import torch
from torch import Tensor

from gcn_core.examples.example import Example
from gcn_core.normalization import Aggregation
from gcn_core.structure import components
from gcn_lab.runs.derived import derived
from gcn_lab.runs.experiment import SMALL_GRAPH
from gcn_lab.views.payload import Fixed


@derived
def has_names(example: Example) -> bool:
    """False if the labels are just 0, 1, 2, ...; such a node goes by its current number."""
    return any(label != str(i) for i, label in enumerate(example.graph.labels))


def node_name(example: Example, numbers: Tensor, node: int) -> str:
    return example.graph.labels[node] if has_names(example) else str(int(numbers[node]))


@derived
def _components(example: Example) -> Tensor | None:
    """For a small graph in several pieces, which the browser may move apart to give them room."""
    if example.graph.num_nodes > SMALL_GRAPH:
        return None
    found = components(example.graph)
    return found if found.any() else None


def drawing(example: Example, numbers: Tensor | None = None) -> Fixed:
    return Fixed(
        {
            "names": example.graph.labels if has_names(example) else None,
            "numbers": torch.arange(example.graph.num_nodes) if numbers is None else numbers,
            "positions": example.positions,
            "edges": example.graph.edges,
            "groups": example.groups,
            "components": _components(example),
        }
    )


@derived
def entries(example: Example, aggregation: Aggregation) -> Fixed:
    """The entries of S, row by row: row i is at starts[i] up to starts[i + 1]."""
    S = aggregation.matrix(example.graph).to_sparse_csr()
    return Fixed({"starts": S.crow_indices(), "columns": S.col_indices(), "values": S.values()})
