"""Layers of one kind, one after another, and the check that they are equivariant."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import torch
from torch import Tensor

from gcn_core.equivariance import Check, compared
from gcn_core.errors import chosen
from gcn_core.graph import Graph
from gcn_core.layers import ACTIVATIONS
from gcn_core.normalization import Aggregation
from gcn_core.numerics.overflow import entrywise, without_overflow
from gcn_core.numerics.scaled import Scaled
from gcn_core.passing.aggregators import AGGREGATORS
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

    def shares(edges: Edges) -> Tensor:
        return edges.at_receivers(weight) * layer.aggregator.shares(edges)

    if layer.has_fixed_matrix:
        scaling = replace(layer.aggregator, shares=shares)
    else:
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

    def steps(self, graph: Graph, inputs: Iterable[tuple[int, Tensor]]) -> list[Steps]:
        """Of some layers, each given by its number from 1 and its input."""
        step = self._step_on(graph)
        return [step(H, self.weights[number - 1]) for number, H in inputs]

    def _step_on(self, graph: Graph) -> Callable[[Tensor, Weights], Steps]:
        """The loops are added, and the edges' own shares found, once for all rounds."""
        edges, aggregator = self.layer.edges(Edges.of(graph)), self.layer.aggregator
        shares, sigma = aggregator.shares(edges), chosen(ACTIVATIONS, self.activation).apply
        layer = replace(self.layer, aggregator=replace(aggregator, shares=lambda _edges: shares))
        return partial(layer.steps_along, edges, sigma=sigma)

    def run(self, graph: Graph, H: Tensor) -> Scaled:
        """The input, then the output of every layer."""
        if self.layer.has_fixed_matrix:
            S = self.layer.matrix(Edges.of(graph))
            return without_overflow(self._by_matrix, S, H, len(self.weights))
        step, frames = self._step_on(graph), [H]  # attention needs the true values
        with torch.inference_mode():
            for weights in self.weights:
                frames.append(step(frames[-1], weights).output)
        return Scaled.plain(torch.stack(frames))

    def _by_matrix(self, S: Any, start: Any) -> list[Any]:
        """Of tensors, or of `Wide` matrices."""
        sigma, frames = chosen(ACTIVATIONS, self.activation), [start]
        for weights in self.weights:
            updated = self.layer.update(frames[-1], S @ frames[-1], weights)[-1]
            frames.append(entrywise(sigma.apply, updated, bounded=sigma.bounded))
        return frames

    def check(
        self,
        graph: Graph,
        H: Tensor,
        order: Tensor,
        mistake: str,
        rounds: Sequence[int],
        run: Scaled | None = None,
        moved: Scaled | None = None,
    ) -> Check:
        """As `check_equivariance`: the first route builds all that it needs afresh."""

        def route(order: Tensor) -> Scaled:
            layer, given = chosen(PROGRAMS, mistake)(self.layer, graph, order)
            return replace(self, layer=layer).run(given, H[order])

        computed_first = (run or route(torch.arange(graph.num_nodes))).at(rounds).rows(order)
        sizes = self._term_sizes(graph, H).at(rounds).log10_peaks()
        if self.layer.aggregator.scores:  # a score's rounding error becomes a share's relative one
            sizes = sizes + math.log10(max(1, H.abs().max().item()))
        return compared(moved or route(order).at(rounds), computed_first, sizes)

    def _term_sizes(self, graph: Graph, H: Tensor) -> Scaled:
        """The same layers on the rows' sizes, with each matrix's norm, so that nothing cancels."""
        layer, norms = self.layer, {}
        if layer.aggregator.scores:  # its shares sum to 1, as the mean's do
            layer = replace(layer, aggregator=AGGREGATORS["mean"])
        for name, first in self.weights[0].items():
            values = torch.stack([weights[name] for weights in self.weights])
            if first.dim() == 2:
                norms[name] = torch.linalg.matrix_norm(values, ord=2, keepdim=True)
            elif first.dim() == 0:
                norms[name] = values.abs()
        each = [dict(zip(norms, row, strict=True)) for row in zip(*norms.values(), strict=True)]
        return Repeated(layer, each).run(graph, H.abs().sum(dim=1, keepdim=True))
