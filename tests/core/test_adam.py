import pytest
import torch

from gcn_core.training.adam import Adam


@pytest.mark.parametrize("weight_decay", [0, 5e-4])
def test_steps_equal_those_of_torchs_optimizer(weight_decay):
    random = torch.Generator().manual_seed(0)
    ours = [torch.randn(5, 3, generator=random).requires_grad_() for _ in range(3)]
    theirs = [p.detach().clone().requires_grad_() for p in ours]
    optimizers = [
        Adam(ours, 0.01, weight_decay),
        torch.optim.Adam(theirs, lr=0.01, weight_decay=weight_decay, fused=True),
    ]
    for step in range(20):
        for number, (mine, other) in enumerate(zip(ours, theirs, strict=True)):
            mine.grad = other.grad = (
                torch.randn(5, 3, generator=random) if step % (number + 2) else None
            )
        for optimizer in optimizers:
            optimizer.step()
    assert all(map(torch.equal, ours, theirs))
