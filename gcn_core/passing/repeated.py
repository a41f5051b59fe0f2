"""Layers of one kind, one after another, and the check that they are equivariant."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import torch
from torch import Tensor

from gcn_core.equivariance import Check, compared
from gcn_core.errors import chosen
from gcn_core.graph import Graph
from gcn_core.layers import ACTIVATIONS
from gcn_core.normalization import Aggregation
from gcn_core.numerics.scaled import Scaled, rescaled
from gcn_core.passing.edges import Edges
from gcn_core.passing.layer import Layer, Steps
from gcn_core.passing.weights import Weights

Program = Callable[[Layer, Graph, Tensor], tuple[Layer, Graph]]


def _correct(layer: Layer, graph: Graph, order: Tensor) -> tuple[Layer, Graph]:
    return layer, graph.renumbered(order)


def _old_degrees(layer: Layer, graph: Graph, order: Tensor) -> tuple[Layer, Graph]:
    """Max and attention read no degrees, and so cannot make this mistake."""
    if not (kind := layer.aggregator.normalization):
        return _correct(layer, graph, order)
    rule = Aggregation(kind, layer.self_loops)
    S = rule.matrix(graph.renumbered(order), degrees=rule.degrees(graph))
    stale = replace(layer.aggregator, shares=lambda _edges: S.values())
    return replace(layer, aggregator=stale), graph.renumbered(order)


def _by_number(layer: Layer, graph: Graph, order: Tensor) -> tuple[Layer, Graph]:
    """Node i scales what it receives by (i + 1) / n."""
    weight = torch.arange(1, graph.num_nodes + 1, dtype=torch.float64) / graph.num_nodes

    def reduce(edges: Edges, messages: Tensor) -> Tensor:
        return weight[:, None] * layer.aggregator.reduce(edges, messages)

    scaling = replace(layer.aggregator, reduce=reduce)
    return replace(layer, aggregator=scaling), graph.renumbered(order)


# What a program runs once its input is renumbered, for each of `equivariance.MISTAKES`.
PROGRAMS: dict[str, Program] = {
    "none": _correct,
    "old-adjacency": lambda layer, graph, _order: (layer, graph),
    "old-degrees": _old_degrees,
    "by-number": _by_number,
}


@dataclass(frozen=True, eq=False)
class Repeated:
    """Each layer has its own weights. They have no bias, so a sum may be rescaled as it grows."""

    layer: Layer
    weights: Sequence[Weights]
    activation: str = "none"

    def steps(self, edges: Edges, H: Tensor, number: int) -> Steps:
        """Of one layer, counted from 1."""
        sigma = chosen(ACTIVATIONS, self.activation).apply
        return self.layer.steps(edges, H, self.weights[number - 1], sigma)

    def run(self, graph: Graph, H: Tensor) -> Scaled:
        """The input, then the output of every layer."""
        edges = self.layer.edges(Edges.of(graph))
        loops_added = replace(self, layer=replace(self.layer, self_loops=False))
        # Attention and a bounded σ need the true values, and keep them from growing.
        scales = not (self.layer.aggregator.scores or ACTIVATIONS[self.activation].bounded)
        frames, exponents = [H], [0]
        for number in range(1, len(self.weights) + 1):
            H = loops_added.steps(edges, H, number).output
            H, exponent = rescaled(H, exponents[-1]) if scales else (H, 0)
            frames.append(H)
            exponents.append(exponent)
        return Scaled(torch.stack(frames), torch.tensor(exponents))

    def check(
        self, graph: Graph, H: Tensor, order: Tensor, mistake: str, rounds: Sequence[int]
    ) -> Check:
        """As `check_equivariance`: the first route builds all that it needs afresh."""

        def route(order: Tensor) -> Scaled:
            layer, given = chosen(PROGRAMS, mistake)(self.layer, graph, order)
            return replace(self, layer=layer).run(given, H[order]).at(rounds)

        computed_first = route(torch.arange(graph.num_nodes)).rows(order)
        sizes = self._term_sizes(graph, H).at(rounds).log10_peaks()
        if self.layer.aggregator.scores:  # a score's rounding error becomes a share's relative one
            sizes = sizes + math.log10(max(1, H.abs().max().item()))
        return compared(route(order), computed_first, sizes)

    def _term_sizes(self, graph: Graph, H: Tensor) -> Scaled:
        """The same layers on the rows' sizes, with each matrix's norm, so that nothing cancels."""
        norms = [
            {
                name: torch.linalg.matrix_norm(value, ord=2, keepdim=True)
                if value.dim()
                else value.abs()
                for name, value in weights.items()
                if value.dim() != 1
            }
            for weights in self.weights
        ]
        return Repeated(self.layer, norms).run(graph, H.abs().sum(dim=1, keepdim=True))
