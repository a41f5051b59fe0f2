"""The functions that students write. A notebook gets each one's source, or its first two lines."""

import torch
from torch import Tensor


def adjacency(edges: list[tuple[int, int]], n: int) -> Tensor:
    """-> A: (n, n)"""
    A = torch.zeros(n, n)
    for i, j in edges:
        A[i, j] = A[j, i] = 1
    return A


def row_mean(A: Tensor) -> Tensor:
    """A: (n, n) -> S: (n, n)"""
    A_loops = A + torch.eye(len(A))
    return A_loops / A_loops.sum(dim=1, keepdim=True)


def symmetric(A: Tensor) -> Tensor:
    """A: (n, n) -> S: (n, n)"""
    A_loops = A + torch.eye(len(A))
    d = A_loops.sum(dim=1)
    return A_loops / torch.outer(d, d).sqrt()


def layer(S: Tensor, H: Tensor, W: Tensor) -> Tensor:
    """S: (n, n), H: (n, f), W: (f, g) -> (n, g)"""
    return torch.relu(S @ H @ W)


def renumber(A: Tensor, order: list[int]) -> Tensor:
    """A: (n, n) -> (n, n)"""
    return A[order][:, order]


def neighbour_max(A: Tensor, x: Tensor) -> Tensor:
    """A: (n, n), x: (n,) -> (n,)"""
    return torch.stack([x[row > 0].max() for row in A])


def rounds(S: Tensor, x: Tensor, k: int) -> Tensor:
    """S: (n, n), x: (n,) -> (n,)"""
    for _ in range(k):
        x = S @ x
    return x


def limit(A: Tensor, x: Tensor) -> Tensor:
    """A: (n, n), x: (n,) -> (n,)"""
    d = A.sum(dim=1) + 1
    return d.sqrt() * (d.sqrt() @ x) / d.sum()


def reach(A: Tensor, k: int) -> Tensor:
    """A: (n, n) -> (n,)"""
    walks = torch.linalg.matrix_power(A + torch.eye(len(A)), k)
    return torch.count_nonzero(walks, dim=1)


def response(S: Tensor, k: int) -> Tensor:
    """S: (n, n) -> (n,)"""
    frequencies: Tensor = torch.linalg.eigvalsh(torch.eye(len(S)) - S)
    return torch.pow(1 - frequencies, k)


def energy(S: Tensor, H: Tensor) -> Tensor:
    """S: (n, n), H: (n, f) -> ()"""
    L = torch.eye(len(S)) - S
    return torch.trace(H.T @ L @ H)


def restart(S: Tensor, H: Tensor, alpha: float, k: int) -> Tensor:
    """S: (n, n), H: (n, f) -> (n, f)"""
    start = H
    for _ in range(k):
        H = (1 - alpha) * S @ H + alpha * start
    return H


def jump(outputs: list[Tensor]) -> Tensor:
    """outputs: k × (n, f) -> (n, k·f)"""
    return torch.cat(outputs, dim=1)


def pair_norm(H: Tensor) -> Tensor:
    """H: (n, f) -> (n, f)"""
    centred = H - H.mean(dim=0)
    return centred / centred.square().sum(dim=1).mean().sqrt()
