"""The numbers, from the core's layers. Every table and verdict of the workbench rests on these."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import torch
from torch import Tensor

from gcn_core.passing import Edges, Steps
from gcn_core.passing.weights import plus, times
from gcn_lab.workbench.bench import Plan, Subject, Weighted, as_tensor
from gcn_lab.workbench.readouts import Readout

ROUNDING = 1e-13  # of the size of an entry's terms
MOST_REPEATS, SETTLED, BLOWN_UP = 1000, 1e-12, 1e30


@dataclass(frozen=True, eq=False)
class Activated:
    before: Tensor  # σ's input
    signs: Tensor  # of that, less θ
    output: Tensor
    size: float  # of its largest terms


@dataclass(frozen=True, eq=False)
class Run:
    subject: Subject
    steps: list[Steps]  # each layer's, up to σ
    layers: list[Activated]

    @property
    def outputs(self) -> list[Tensor]:
        """The input, then each layer's output."""
        return [as_tensor(self.subject.H), *(layer.output for layer in self.layers)]


def _cleaned(values: Tensor, sizes: Tensor) -> Tensor:
    """0.1 + 0.2 − 0.3 is 0, and must not pass a threshold."""
    return values.masked_fill(values.abs() <= ROUNDING * sizes.abs(), 0)


def _activated(finish: Weighted, before: Tensor, sizes: Tensor) -> Activated:
    above = _cleaned(before - float(finish.theta), sizes)
    output = finish.sigma.apply(above)
    return Activated(_cleaned(before, sizes), above.sign(), output, sizes.abs().max().item())


def _uncancelled(finish: Weighted) -> dict[str, Tensor]:
    return {name: weight.abs() for name, weight in finish.tensors.items()}


def through(plan: Plan, edges: Edges, H: Tensor) -> tuple[Steps, Activated]:
    steps = plan.layer.steps(edges, H, plan.tensors)
    sizes = plan.layer.steps(edges, H.abs(), _uncancelled(plan))
    cleaned = replace(
        steps,
        sent=_cleaned(steps.sent, sizes.sent),
        aggregated=_cleaned(steps.aggregated, sizes.aggregated),
        updates=tuple(map(_cleaned, steps.updates, sizes.updates)),
    )
    return cleaned, _activated(plan, steps.output, sizes.output)


def run_of(subject: Subject, plans: Sequence[Plan]) -> Run:
    run, H = Run(subject, [], []), as_tensor(subject.H)
    for plan in plans:
        steps, layer = through(plan, subject.network.edges, H)
        run.steps.append(steps)
        run.layers.append(layer)
        H = layer.output
    return run


def read_out(readout: Readout, head: Weighted, H: Tensor) -> tuple[Tensor, Activated]:
    """The pooled row g, and σ(g W + b)."""
    pooled, sizes = readout.pool(H)[None], readout.pool(H.abs())[None]
    before, terms = (
        plus(times(g, weights, "W"), weights, "b")
        for g, weights in ((pooled, head.tensors), (sizes, _uncancelled(head)))
    )
    return _cleaned(pooled, sizes), _activated(head, before, terms)


def pair_score(head: Weighted, h_u: Tensor, h_v: Tensor) -> Activated:
    return _activated(head, (h_u @ h_v).view(1, 1), (h_u.abs() @ h_v.abs()).view(1, 1))


@dataclass(frozen=True, eq=False)
class Repeated:
    outcome: str  # "settles", "alternates", "grows" or "moves"
    rounds: int
    states: list[Tensor]  # the last one, or the two between which it alternates


def repeated(plan: Plan, edges: Edges, H: Tensor) -> Repeated:
    """Apply a layer again and again, until it is clear where that leads."""
    edges, layer = plan.layer.edges(edges), replace(plan.layer, self_loops=False)
    shares = layer.aggregator.shares(edges)  # once, and not in every round
    layer = replace(layer, aggregator=replace(layer.aggregator, shares=lambda _edges: shares))
    plan, start, before = replace(plan, layer=layer), H.abs().max().item(), H

    def once(H: Tensor) -> Tensor:
        if plan.sigma.has_threshold:
            return through(plan, edges, H)[1].output
        return layer.steps(edges, H, plan.tensors, plan.sigma.apply).output

    for rounds in count(1):
        earlier, before, H = before, H, once(H)
        size = max(H.abs().max().item(), start)
        step = torch.dist(H, before, torch.inf).item()
        if step <= SETTLED * size:
            return Repeated("settles", rounds, [H.masked_fill(H.abs() < 1e-9 * size, 0)])
        # A slow approach from both sides also has H ≈ earlier, but with a small step.
        if step > 1e-6 * size and torch.dist(H, earlier, torch.inf) <= SETTLED * size:
            return Repeated("alternates", rounds, [before, H])
        if size > BLOWN_UP * max(start, 1) or rounds == MOST_REPEATS:
            break
    return Repeated("moves" if rounds == MOST_REPEATS else "grows", rounds, [H])
