"""GCN, GraphSAGE, GIN and GAT. In each update, row i of M is what node i aggregated."""

from dataclasses import replace

from torch import Tensor

from gcn_core.errors import N_
from gcn_core.passing.aggregators import AGGREGATORS
from gcn_core.passing.layer import Layer
from gcn_core.passing.weights import Weight, Weights, plus, times

W = Weight("W", "W", ("in", "out"))
BIAS = Weight("b", "b", ("out",), starts_at_zero=True)


def gcn_update(H: Tensor, M: Tensor, weights: Weights) -> tuple[Tensor, ...]:
    """m_i W + b. The node hears itself through its loop (Kipf & Welling 2017)."""
    return (plus(times(M, weights, "W"), weights, "b"),)


def sage_update(H: Tensor, M: Tensor, weights: Weights) -> tuple[Tensor, ...]:
    """h_i W_self + m_i W + b (Hamilton, Ying & Leskovec 2017).

    This is the common form: no layer before the max, and no scaling of rows to length 1.
    """
    own, heard = times(H, weights, "W_self"), times(M, weights, "W")
    return own, heard, plus(own + heard, weights, "b")


def gin_update(H: Tensor, M: Tensor, weights: Weights) -> tuple[Tensor, ...]:
    """MLP((1 + ε) h_i + m_i) (Xu et al. 2019). Without W2, the MLP has one layer and no ReLU."""
    total = (1 + weights.get("eps", 0)) * H + M
    hidden = plus(times(total, weights, "W"), weights, "b")
    output = hidden.relu() @ weights["W2"] if "W2" in weights else hidden
    return total, hidden, plus(output, weights, "b2")


_GCN = Layer(
    title="GCN",
    aggregator=AGGREGATORS["symmetric"],
    self_loops=True,
    own_weights=(W, BIAS),
    update=gcn_update,
    update_terms=("<mW> + b",),
    update_code="return <MW> + b",
)
_SAGE = Layer(
    title="GraphSAGE",
    aggregator=AGGREGATORS["mean"],
    self_loops=False,
    own_weights=(W, Weight("W_self", r"W_{\text{self}}", ("in", "out")), BIAS),
    update=sage_update,
    update_terms=(r"h_i W_{\text{self}}", "<mW>", r"h_i W_{\text{self}} + <mW> + b"),
    update_code="return H @ W_self + <MW> + b",
)
_GIN = Layer(
    title="GIN",
    aggregator=AGGREGATORS["sum"],
    self_loops=False,
    own_weights=(
        Weight("eps", r"\varepsilon", (), starts_at_zero=True),
        W,
        BIAS,
        Weight("W2", "W_2", ("out", "out")),
        Weight("b2", "b_2", ("out",), starts_at_zero=True),
    ),
    update=gin_update,
    update_terms=(
        r"(1 + \varepsilon) h_i + m_i",
        r"((1 + \varepsilon) h_i + m_i) W + b",
        r"\operatorname{MLP}((1 + \varepsilon) h_i + m_i)",
    ),
    update_code="hidden = ((1 + eps) * H + M) @ W + b\n"
    "return (hidden if W2 is None else hidden.relu() @ W2) + b2",
)

LAYERS = {
    "gcn": _GCN,
    "sage": _SAGE,
    "sage-max": replace(_SAGE, title=N_("GraphSAGE (max)"), aggregator=AGGREGATORS["max"]),
    "gin": _GIN,
    "gat": replace(_GCN, title="GAT", aggregator=AGGREGATORS["attention"]),
}
