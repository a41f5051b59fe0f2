"""Processor time for one reply of the workbench, beside a new state of the playground."""

import random
import time
from collections.abc import Iterator, Mapping
from itertools import combinations
from statistics import median

import torch

from benchmarks.results import Result
from gcn_lab.server.memory import tune_memory
from gcn_lab.server.replies import draw

TURNS = 7


def bench(nodes: int, features: int, layers: int, seed: int) -> dict[str, str]:
    """A GCN with new numbers in every turn. Each pair of nodes shares an edge or not, by chance."""
    chance = random.Random(seed)

    def grid(rows: int) -> str:
        numbers = ["1", "-1", "2", "1/2", "0"]
        return ";".join(" ".join(chance.choices(numbers, k=features)) for _ in range(rows))

    shape = random.Random(0)
    pairs = [f"{i}-{j}" for i, j in combinations(range(nodes), 2) if shape.random() < 0.5]
    edges = ",".join([*map(str, range(nodes)), *pairs])
    link = {"edges": edges, "h": grid(nodes), "w-1": grid(features), "sigma-1": "relu"}
    return link | {"layers": str(layers), "layer": str(layers)}


def largest(seed: int) -> dict[str, str]:
    link = bench(20, 8, 4, seed)
    return link | {"two": "1", "edges-2": link["edges"], "h-2": link["h"]}


def milliseconds(figure: str, links: list[Mapping[str, str]]) -> float:
    times = []
    for link in links:
        start = time.process_time()
        draw(figure, link)
        times.append(1000 * (time.process_time() - start))
    return median(times)


def measure() -> Iterator[Result]:
    torch.set_num_threads(1)
    tune_memory()
    seeds = range(1, TURNS + 1)
    baseline = milliseconds("playground", [{"seed": str(seed)} for seed in seeds])
    cases: list[tuple[str, list[Mapping[str, str]], int]] = [
        ("6 nodes, 3 features, 2 layers", [bench(6, 3, 2, seed) for seed in seeds], 100),
        ("10 nodes, 5 features, 4 layers", [bench(10, 5, 4, seed) for seed in seeds], 500),
        ("Two graphs at every limit", [largest(seed) for seed in seeds], 500),
    ]
    for name, links, goal in cases:
        taken = milliseconds("workbench", links)
        yield Result(name, "ms", taken, baseline, f"< {goal} ms", taken < goal)
