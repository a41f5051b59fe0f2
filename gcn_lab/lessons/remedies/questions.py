from random import Random

import torch

from gcn_core.questions.question import Phrase, Problem, Text, exposing, number
from gcn_core.questions.sketches import (
    CLOSE,
    LOOSE,
    added,
    applied,
    dense,
    senders,
    small_values,
    uneven,
    written,
)
from gcn_core.remedies import JOINS, pair_norm, restart

TOPIC = "remedies"


def jump_width(random: Random) -> Problem:
    layers, width = random.randint(3, 8), random.choice([8, 10, 16, 20, 32])
    join = random.choice(["concat", "concat", "mean", "max"])
    joined = JOINS[join](torch.zeros(layers, 1, width)).shape[1]
    if join == "concat":
        slips = {"concat-keeps-width": width, "input-joined-too": (layers + 1) * width}
    else:
        slips = {"only-concat-widens": layers * width}
    details: dict[str, Text] = {
        "layers": str(layers),
        "width": str(width),
        "join": Phrase(f"join-{join}"),
    }
    link = {"remedy": f"jk-{join}", "rounds": layers}
    return Problem(number(joined, 0, slips), details, link=link, page=TOPIC)


def _blend(node: str, share: float, own: int, heard: list[int]) -> dict[str, Text]:
    return {
        "node": node,
        "share": written(share),
        "kept": written(1 - share),
        "own": str(own),
        "terms": added(heard),
        "count": str(len(heard)),
    }


def effect_of_p(random: Random) -> Problem:
    example = uneven(random)
    graph, p = example.graph, random.choice([0.1, 0.2, 0.25, 0.4, 0.8])
    x, A = small_values(random, graph.num_nodes), dense(graph, "sum", self_loops=False)
    i = random.choice([node for node in range(len(x)) if len(senders(A, node)) > 1])
    slips = {
        "p-swapped": applied(dense(graph, "reweighted", p=1 - p), x, i),
        "not-divided": (1 - p) * x[i] + p * applied(A, x, i),
        "loop-added-twice": (1 - p) * x[i] + p * applied(dense(graph, "mean"), x, i),
    }
    details = _blend(graph.labels[i], p, x[i], [x[j] for j in senders(A, i)])
    answer = number(applied(dense(graph, "reweighted", p=p), x, i), CLOSE, slips)
    return Problem(answer, details, example, x, link={"norm": "reweighted", "p": p, "node": i})


def restart_value(random: Random) -> Problem:
    example = uneven(random)
    graph, alpha = example.graph, random.choice([0.1, 0.2, 0.25])
    x, i = small_values(random, graph.num_nodes), random.randrange(graph.num_nodes)
    mean, start = dense(graph, "mean"), torch.tensor(x).double()
    smoothed = mean @ start
    slips = {
        "alpha-swapped": restart(smoothed, start, 1 - alpha)[i].item(),
        "restart-forgotten": smoothed[i].item(),
    }
    details = _blend(graph.labels[i], alpha, x[i], [x[j] for j in senders(mean, i)])
    link = {"norm": "mean", "remedy": "restart", "alpha": alpha, "node": i}
    answer = number(restart(smoothed, start, alpha)[i].item(), CLOSE, slips)
    return Problem(answer, details, example, x, link=link)


def pair_norm_value(random: Random) -> Problem:
    while True:
        x, i = random.sample(range(1, 10), 4), random.randrange(4)
        if sum(x) % 4 == 0 and 4 * x[i] != sum(x):
            break
    H = torch.tensor(x).double()[:, None]
    centred = (H - H.mean())[:, 0]
    spread = centred.square().mean().item()
    slips = {
        "not-rescaled": centred[i].item(),
        "not-centred": x[i] / H.square().mean().sqrt().item(),
        "spread-not-rooted": centred[i].item() / spread,
        "squares-not-averaged": (centred[i] / centred.norm()).item(),
    }
    details = {
        "values": ", ".join(map(str, x)),
        "own": str(x[i]),
        "mean": written(H.mean().item()),
        "centred": ", ".join(map(written, centred.tolist())),
        "spread": written(spread),
    }
    answer = number(pair_norm(H)[i].item(), LOOSE, slips)
    return Problem(answer, details, link={"remedy": "pairnorm"}, page=TOPIC)


KINDS = {
    "jump-width": (1, jump_width),
    "effect-of-p": (2, exposing("p-swapped", effect_of_p)),
    "restart-value": (3, exposing("restart-forgotten", restart_value)),
    "pair-norm": (2, exposing("not-rescaled", pair_norm_value), 2),
}
