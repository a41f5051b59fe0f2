"""Where a printed figure's parts go. A unit is a CSS pixel, so every figure has the same scale."""

from dataclasses import dataclass

import torch

from gcn_core.examples.example import Example
from gcn_core.questions.question import Problem
from gcn_lab.quiz.exports.markup import compact, templates
from gcn_lab.quiz.wording import phrase
from gcn_lab.state.language import _

Point = tuple[float, float]
WIDEST, LOWEST = 250, 104  # for the nodes' centres
HEIGHT_PER_NODE = 19  # a fuller circle must be larger, or edges would graze other nodes
VALUE_OFFSET = 23
PLOT_WIDTH, PLOT_HEIGHT = 210, 100


@dataclass(frozen=True)
class GraphDrawing:
    width: int
    height: int
    nodes: list[tuple[str, Point]]
    edges: list[tuple[Point, Point]]  # a node with none has one of no length
    values: list[tuple[int, Point]]


@dataclass(frozen=True)
class PlotDrawing:
    lines: dict[str, list[Point]]
    x_ticks: dict[int, float]
    y_ticks: dict[int, float]
    x_label: str
    y_label: str
    width: int = PLOT_WIDTH
    height: int = PLOT_HEIGHT


def graph_drawing(example: Example, values: tuple[int, ...] | None) -> GraphDrawing:
    places = example.positions.double() * torch.tensor([1, -1])  # in SVG, y points down
    places = places - places.amin(0)
    room = (WIDEST, max(LOWEST, HEIGHT_PER_NODE * len(places)))
    places = places * (torch.tensor(room) / places.amax(0)).min()
    margin = 14 + (VALUE_OFFSET - 4 if values else 0)
    width, height = (places.amax(0) + 2 * margin).round().int().tolist()
    places = places + margin
    # Values stand outside the circle of nodes, where no edge runs.
    outside = places + VALUE_OFFSET * torch.nn.functional.normalize(places - places.mean(0))
    centres, beside = ([(round(x), round(y)) for x, y in at.tolist()] for at in (places, outside))
    edges = example.graph.edges.tolist()
    edges += [(i, i) for i in range(len(centres)) if i not in example.graph.edges]
    return GraphDrawing(
        width,
        height,
        nodes=list(zip(example.graph.labels, centres, strict=True)),
        edges=[(centres[i], centres[j]) for i, j in edges],
        values=list(zip(values, beside, strict=True)) if values else [],
    )


def plot_drawing(problem: Problem) -> PlotDrawing:
    last = max(map(len, problem.curves.values())) - 1
    step = PLOT_WIDTH / last
    return PlotDrawing(
        lines={
            phrase(key): [_point(i * step, (1 - y) * PLOT_HEIGHT) for i, y in enumerate(curve)]
            for key, curve in problem.curves.items()
        },
        x_ticks={epoch: round(epoch * step, 1) for epoch in range(0, last + 1, 10)},
        y_ticks={share: (100 - share) * PLOT_HEIGHT / 100 for share in range(0, 101, 25)},
        x_label=_("epoch"),
        y_label=_("% of nodes right"),
    )


def svg_file(problem: Problem) -> str:
    """The question's picture as a file, or nothing if it has none."""
    if not problem.example and not problem.curves:
        return ""
    svg = templates.get_template("drawing.svg.jinja").render(
        graph=problem.example and graph_drawing(problem.example, problem.values),
        plot=problem.curves and plot_drawing(problem),
    )
    return compact(svg)


def _point(x: float, y: float) -> Point:
    return round(x, 1), round(y, 1)
