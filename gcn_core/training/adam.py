"""Torch's Adam step, without its optimizer class, which imports a compiler of 100 MB."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.optim.adam import adam


class Adam:
    def __init__(self, parameters: Sequence[Tensor], rate: float, weight_decay: float) -> None:
        self._rate, self._weight_decay = rate, weight_decay
        self._states = [
            (p, torch.zeros_like(p), torch.zeros_like(p), torch.zeros(())) for p in parameters
        ]

    @torch.no_grad()
    def step(self) -> None:
        """A parameter with no gradient stays as it is."""
        rows = [(p, p.grad, *state) for p, *state in self._states if p.grad is not None]
        if not rows:
            return
        parameters, gradients, means, squares, steps = map(list, zip(*rows, strict=True))
        adam(
            params=parameters,
            grads=gradients,
            exp_avgs=means,
            exp_avg_sqs=squares,
            max_exp_avg_sqs=[],
            state_steps=steps,
            fused=True,
            amsgrad=False,
            beta1=0.9,
            beta2=0.999,
            lr=self._rate,
            weight_decay=self._weight_decay,
            eps=1e-8,
            maximize=False,
        )
