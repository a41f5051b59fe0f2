from random import Random

import torch

from gcn_core.examples.gallery import circle, lettered
from gcn_core.normalization import Aggregation
from gcn_core.questions.question import Phrase, Problem, Text, number, phrases
from gcn_core.questions.sketches import CLOSE, connected_edges, drawn, names, written
from gcn_core.spectrum import contraction_rate, response, spectrum
from gcn_core.structure import components

TOPIC = "spectrum"
# At 0.1, 1 − kλ would pass for (1 − λ)ᵏ. At 0.5, λᵏ would.
FREQUENCIES = (0.2, 0.3, 0.4, 0.6, 1.4, 1.5, 1.6, 1.7, 1.8)
CLEARLY_FASTER = 0.25  # a gap in μ that can be judged by eye


def count_zeros(random: Random) -> Problem:
    sizes = random.choice([[5], [6], [3, 3], [4, 2], [5, 1], [3, 2, 2], [4, 2, 1], [3, 2, 1, 1]])
    edges, start = [], 0
    for size in sizes:
        edges += [(start + i, start + j) for i, j in connected_edges(random, size, size // 4)]
        start += size
    example = drawn(edges, start)
    component = components(example.graph)
    count = int(component.max()) + 1
    pieces = [names(example.graph, (component == c).nonzero()[:, 0].tolist()) for c in range(count)]
    slips = {
        "always-one-zero": 1,
        "lone-node-skipped": count - sizes.count(1),
        "zero-a-node": start,
    }
    details = {"pieces": " | ".join(pieces)}
    return Problem(number(count, 0, slips), details, example, link={"view": "spectrum"})


def gain(random: Random) -> Problem:
    frequency, k = random.choice(FREQUENCIES), random.randint(2, 3)
    value = response(torch.tensor([frequency], dtype=torch.float64), k).item()
    slips = {
        "laplacian-used": frequency**k,
        "one-round-only": 1 - frequency,
        "rounds-added": 1 - k * frequency,
        "sign-lost": abs(value),
    }
    details = {"frequency": written(frequency), "rounds": str(k), "factor": written(1 - frequency)}
    return Problem(number(value, CLOSE, slips), details, link={"rounds": k}, page=TOPIC)


def smooths_faster(random: Random) -> Problem:
    while True:
        extras = random.sample([0, random.randint(3, 5)], 2)
        pair = [connected_edges(random, 5, extra) for extra in extras]
        rates = [contraction_rate(drawn(edges, 5).graph, Aggregation()) for edges in pair]
        if abs(rates[0] - rates[1]) >= CLEARLY_FASTER:
            break
    points = [(round(x, 2), round(y, 2)) for at in (-1.4, 1.4) for x, y in circle(5, (at, 0))]
    example = lettered([*pair[0], *((i + 5, j + 5) for i, j in pair[1])], points, "0" * 10)
    options = {
        "left-faster": "bottleneck-is-slow",
        "right-faster": "bottleneck-is-slow",
        "equally-fast": "size-sets-speed",
    }
    right = "left-faster" if rates[0] < rates[1] else "right-faster"
    details = {"left": written(rates[0], 2), "right": written(rates[1], 2)}
    return Problem(phrases(random, right, options), details, example, link={"rounds": 4})


def find_mu(random: Random) -> Problem:
    """In half of the questions the highest frequency is the slowest to fade."""
    high_is_slowest = random.random() < 0.5
    while True:
        size, loops = random.randint(4, 6), not high_is_slowest and random.random() < 0.7
        example = drawn(connected_edges(random, size, random.randint(1, 3)), size)
        values = spectrum(example.graph, self_loops=loops).values.round(decimals=2)
        low, high = response(values[[1, -1]], 1).abs().tolist()
        if (high > low) == high_is_slowest and abs(high - low) > 0.05 and max(low, high) < 0.95:
            break
    slips = {"high-end-overlooked": low} if high_is_slowest else {"low-end-overlooked": high}
    slips |= {"zero-counted": 1, "laplacian-used": values[-1].item()}
    details: dict[str, Text] = {
        "loops": Phrase("with-loops" if loops else "without-loops"),
        "eigenvalues": ", ".join(map(written, values.tolist())),
        "factors": ", ".join(map(written, response(values[1:], 1).tolist())),
    }
    link = {"view": "spectrum", "loops": int(loops)}
    return Problem(number(max(low, high), CLOSE, slips), details, example, link=link)


KINDS = {
    "count-zeros": (1, count_zeros),
    "gain": (2, gain),
    "smooths-faster": (3, smooths_faster),
    "find-mu": (2, find_mu, 2),
}
