"""The choices of σ: the lessons' own, and two that homework often uses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import torch
from torch import Tensor

from gcn_core.errors import N_
from gcn_core.layers import ACTIVATIONS


@dataclass(frozen=True)
class Sigma:
    title: str
    apply: Callable[[Tensor], Tensor]  # to x − θ
    written: str  # {0} is x, and {1} is θ
    latex: str
    code: str
    # For exact forms: whether it keeps a positive x, or what it gives for each sign of x − θ.
    keeps_positive: bool = False
    at_sign: Mapping[int, float] = field(default_factory=dict)
    has_threshold: bool = False


SIGMAS = {
    "none": Sigma(N_("None"), ACTIVATIONS["none"].apply, "{0}", "x", "{x}"),
    "relu": Sigma(
        "ReLU",
        ACTIVATIONS["relu"].apply,
        "max({0}, 0)",
        r"\max(x, 0)",
        "{x}.relu()",
        keeps_positive=True,
        at_sign={-1: 0, 0: 0},
    ),
    "threshold": Sigma(
        N_("Threshold"),
        lambda x: (x > 0).double(),
        "[{0} > {1}]",
        r"\begin{cases} 1, & x > \theta \\ 0, & x \le \theta \end{cases}",
        "({x} > {theta} + 1e-12).double()  # a tie stays a tie, despite rounding",
        at_sign={-1: 0, 0: 0, 1: 1},
        has_threshold=True,
    ),
    "sigmoid": Sigma(
        "Sigmoid",
        torch.sigmoid,
        "sigmoid({0})",
        "1 / (1 + e^{-x})",
        "{x}.sigmoid()",
        at_sign={0: 0.5},
    ),
    "tanh": Sigma(
        "tanh", ACTIVATIONS["tanh"].apply, "tanh({0})", r"\tanh x", "{x}.tanh()", at_sign={0: 0}
    ),
}
NO_SIGMA = SIGMAS["none"]
