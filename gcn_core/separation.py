"""How well features tell the groups apart. Each measure takes frames of (nodes, features)."""

import torch
from torch import Tensor

ROUNDING = 1e-12


def _membership(groups: Tensor, like: Tensor) -> Tensor:
    return torch.nn.functional.one_hot(torch.unique(groups, return_inverse=True)[1]).to(like.dtype)


def _group_means(frames: Tensor, members: Tensor) -> Tensor:
    return (members / members.sum(dim=0)).T @ frames  # (..., groups, features)


def centroid_accuracy(frames: Tensor, groups: Tensor) -> Tensor:
    """The share of nodes that lie nearest to their own group's mean.

    Means that are equally near, to rounding, share the credit, so a collapse scores chance.
    """
    members = _membership(groups, frames)
    means = _group_means(frames, members)
    gaps = torch.cdist(frames, means, compute_mode="donot_use_mm_for_euclid_dist")
    noise = ROUNDING * frames.abs().amax(dim=(-2, -1), keepdim=True)
    nearest = (gaps <= gaps.amin(dim=-1, keepdim=True) + noise).to(frames.dtype)
    return ((nearest * members).sum(dim=-1) / nearest.sum(dim=-1)).mean(dim=-1)


def nearest_centres(frames: Tensor, groups: Tensor) -> Tensor:
    """For each node, the group whose mean is nearest."""
    return torch.cdist(frames, _group_means(frames, _membership(groups, frames))).argmin(dim=-1)


def probe_accuracy(frames: Tensor, groups: Tensor) -> Tensor:
    """The share that a least-squares linear fit gets right. It can use the faintest direction."""
    members = _membership(groups, frames)
    centred = frames - frames.mean(dim=-2, keepdim=True)
    scores = centred @ torch.linalg.pinv(centred, rtol=ROUNDING) @ members + members.mean(dim=0)
    return torch.as_tensor(scores.argmax(dim=-1) == members.argmax(dim=1)).double().mean(dim=-1)


def spread_and_gap(frames: Tensor, groups: Tensor) -> tuple[Tensor, Tensor]:
    """Root mean square distances: from a node to its group's mean, and from that to the centre."""
    members = _membership(groups, frames)
    own_mean = members @ _group_means(frames, members)
    within, between = frames - own_mean, own_mean - frames.mean(dim=-2, keepdim=True)
    spread, gap = (part.square().sum(dim=-1).mean(dim=-1).sqrt() for part in (within, between))
    return spread, gap
