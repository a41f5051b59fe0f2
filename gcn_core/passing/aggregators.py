"""How a node turns the messages of its neighbours, in no order, into one row."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import leaky_relu

from gcn_core.errors import N_
from gcn_core.normalization import Aggregation
from gcn_core.passing.edges import Edges
from gcn_core.passing.weights import Weight, Weights

SLOPE = 0.2  # LeakyReLU's, below zero


def attention_scores(edges: Edges, sent: Tensor, weights: Weights) -> Tensor:
    """LeakyReLU(a_recv·z_i + a_send·z_j) for the edge from j to i (Veličković et al. 2018).

    With several heads, `sent` is (nodes, heads, width) and each a is (heads, width).
    """
    receiving, sending = ((sent * weights.get(a, 0)).sum(dim=-1) for a in ("a_recv", "a_send"))
    return leaky_relu(edges.at_receivers(receiving) + edges.at_senders(sending), SLOPE)


def _entries_of(normalization: str, edges: Edges) -> Tensor:
    rule = Aggregation(normalization)
    return rule.rule.formula(edges.matrix(), edges.sum(edges.weights), rule.p).values()


@dataclass(frozen=True, kw_only=True)
class Aggregator:
    """Each edge scales its message by a share, and the receiver reduces what arrives.

    The shares are a softmax of `scores` if there are any, and else `shares` of the edges alone.
    """

    title: str
    shares: Callable[[Edges], Tensor] = lambda edges: torch.ones_like(edges.weights)
    scores: Callable[[Edges, Tensor, Weights], Tensor] | None = None
    reduce: Callable[[Edges, Tensor], Tensor] = Edges.sum
    normalization: str | None = None  # the S that it multiplies by, if S is fixed
    weights: tuple[Weight, ...] = ()
    formula: str  # LaTeX for m_i, with <j> for the neighbours and <z> for what j sends
    where: str = ""  # LaTeX that defines the formula's own symbols
    code: str  # from `Z`, `senders`, `receivers`, `A` and `total` to `M`


def _fixed(title: str, normalization: str, factor: str, share: str) -> Aggregator:
    return Aggregator(
        title=title,
        shares=partial(_entries_of, normalization),
        normalization=normalization,
        formula=rf"\sum_{{<j>}} {factor}\, <z>",
        code=f"{share}\nM = total(share[:, None] * Z[senders])",
    )


AGGREGATORS = {
    "sum": _fixed(N_("Sum"), "sum", "A_{ij}", "share = A"),
    "mean": _fixed(
        N_("Row mean"), "mean", r"\frac{A_{ij}}{d_i}", "share = A / total(A)[receivers]"
    ),
    "symmetric": _fixed(
        N_("Symmetric (GCN)"),
        "symmetric",
        r"\frac{A_{ij}}{\sqrt{d_i d_j}}",
        "scale = total(A).rsqrt().nan_to_num(posinf=0)\n"
        "share = scale[receivers] * A * scale[senders]",
    ),
    "max": Aggregator(
        title=N_("Max"),
        reduce=Edges.max,
        formula=r"\max_{<j>} <z>",
        code="places = receivers[:, None].expand(-1, Z.shape[1])\n"
        'M = torch.zeros_like(Z).scatter_reduce(0, places, Z[senders], "amax", include_self=False)',
    ),
    "attention": Aggregator(
        title=N_("Attention"),
        scores=attention_scores,
        weights=(
            Weight("a_recv", r"a_{\text{recv}}", ("out",)),
            Weight("a_send", r"a_{\text{send}}", ("out",)),
        ),
        formula=r"\sum_{<j>} \alpha_{ij}\, <z>",
        where=r"\alpha_{ij} \propto A_{ij} \exp \operatorname{LeakyReLU}"
        r"(a_{\text{recv}} \cdot h_i W + a_{\text{send}} \cdot h_j W)",
        code="score = (Z @ a_recv)[receivers] + (Z @ a_send)[senders]\n"
        f"score = torch.nn.functional.leaky_relu(score, {SLOPE})\n"
        'top = total(score).scatter_reduce(0, receivers, score, "amax", include_self=False)\n'
        "size = A * (score - top[receivers]).exp()  # less the top score, so it cannot overflow\n"
        "share = size / total(size)[receivers]\n"
        "M = total(share[:, None] * Z[senders])",
    ),
}
