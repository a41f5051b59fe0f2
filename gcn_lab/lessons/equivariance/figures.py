"""Equivariance: renumbering the nodes only renumbers the result."""

from dataclasses import replace
from itertools import permutations

import torch
from torch import Tensor

from gcn_core.errors import N_
from gcn_core.graph import Graph
from gcn_core.layers import layer
from gcn_core.normalization import Aggregation
from gcn_core.numbering import permutation_matrix
from gcn_core.numerics.scaled import Scaled
from gcn_lab.lessons.worked import THREE, W
from gcn_lab.runs.experiment import MOST_ROWS, Experiment
from gcn_lab.state.common import FEATURES, GRAPH, MISTAKE, NORMALIZATION, SHUFFLE, SWAPS
from gcn_lab.state.kinds import Choice, Settings, Spec, Values
from gcn_lab.state.language import _
from gcn_lab.views.controls import (
    THREE_NORMALIZATIONS,
    normalization_controls,
    numbering_controls,
    rounds_slider,
)
from gcn_lab.views.grids import grid, grids_view, headings, node_headings
from gcn_lab.views.matrices import matrix_view
from gcn_lab.views.pictures import plain_graph_view
from gcn_lab.views.remarks import badge_view, remark_view
from gcn_lab.views.routes import failing_case_button, routes_view
from gcn_lab.views.stage import ALWAYS, Preset, stage

ORDERS = {"".join(order): " ".join(order) for order in permutations("ABC")}
ORDER = Choice("order", N_("New order"), "BCA", ORDERS)
PROOF_STEP = Choice("proof", N_("Step of the proof"), "1", {step: step for step in "12345"})
SETTINGS = (ORDER, PROOF_STEP)
DEFAULTS: Values = {GRAPH: "village", FEATURES: "counts", SHUFFLE: 1}
THREE_H = torch.tensor([[1.0, 0.0], [2.0, 1.0], [3.0, 6.0]], dtype=torch.float64)


def renumbering(settings: Settings) -> Spec:
    experiment = Experiment.of(settings)
    example, order = experiment.example, experiment.order()
    rows = node_headings(example, order, numbered=True)
    degrees = experiment.aggregation.degrees(experiment.renumbered_graph())[:MOST_ROWS, None]
    one_round = experiment.plain().only(1)
    tables = [
        grid(_("degree"), degrees, rows, symbol="d"),
        grid("H", experiment.features()[order[:MOST_ROWS]], rows),
        grid("SH", one_round.axis.scaled(one_round.frames().rows(order[:MOST_ROWS])), rows),
    ]
    picture = plain_graph_view(
        example,
        experiment.numbers(),
        title=_("Graph"),
        caption=_("click two nodes to swap their numbers"),
        tags="numbers",
        swaps=SWAPS.name,
    )
    return stage(
        [
            picture,
            matrix_view(experiment, powers=False, picks=None),
            grids_view(tables, experiment.size, basis=400),
        ],
        controls=[GRAPH.control(), *numbering_controls()],
        height=310,
    )


def both_routes(settings: Settings) -> Spec:
    experiment, mistake = Experiment.of(settings), settings[MISTAKE]
    presets = [
        Preset(
            _("Forget to move A"),
            {MISTAKE: "old-adjacency"},
            _("The features moved and the roads did not, so nodes hear from the wrong neighbours."),
            stands=(1, None),
        ),
        Preset(
            _("Reuse the degree table"),
            {MISTAKE: "old-degrees"},
            _(
                "A and H moved, but each node is scaled "
                "by the degree that went with its number before."
            ),
            stands=(1, None),
        ),
        Preset(
            _("Hide a mistake"),
            {MISTAKE: "old-degrees", NORMALIZATION: "sum"},
            _("Sum never reads the degree table, so the same bug now passes the check."),
            stands=ALWAYS,
        ),
    ]
    return stage(
        [routes_view(experiment, mistake)],
        [
            remark_view(experiment, mistake, probe=False),
            badge_view(experiment, mistake, probe=False),
        ],
        controls=[
            *normalization_controls(settings, *THREE_NORMALIZATIONS),
            *numbering_controls(),
            {"kind": "break"},
            MISTAKE.control(),
            *failing_case_button(settings),
        ],
        slider=rounds_slider(experiment),
        presets=presets,
        narrow=True,
    )


def _order(settings: Settings) -> Tensor:
    return torch.tensor([THREE.graph.labels.index(name) for name in settings[ORDER]])


def _three_headings(settings: Settings) -> tuple[Spec, Spec]:
    return node_headings(THREE, torch.arange(3)), node_headings(THREE, _order(settings))


def permutation(settings: Settings) -> Spec:
    P, A = permutation_matrix(_order(settings)), THREE.graph.adjacency().to_dense()
    old, new = _three_headings(settings)
    first = [grid("P", P, new, old), "×"]
    rows = [*first, grid("H", THREE_H, old), "=", grid("PH", P @ THREE_H, new)]
    both = [*first, grid("A", A, old, old), "×", grid("Pᵀ", P.T, old, new), "="]
    return stage(
        [grids_view(rows)],
        [grids_view([*both, grid("PAPᵀ", P @ A @ P.T, new, new)])],
        controls=[ORDER.control()],
        narrow=True,
    )


def _ingredients(graph: Graph, H: Tensor) -> list[Tensor]:
    """Ã, D̃, S, SH and the layer's output: one for each step of the proof."""
    rule = Aggregation()
    S = rule.matrix(graph)
    squares = [rule.adjacency(graph).to_dense(), rule.degrees(graph).diag(), S.to_dense()]
    return [*squares, S @ H, layer(S, H, W, "relu")]


PROOF_TITLES = [
    ("Ã", "PÃPᵀ", "Ã′"),
    ("D̃", "PD̃Pᵀ", "D̃′"),
    ("S", "PSPᵀ", "S′"),
    ("SH", "P·SH", "S′H′"),
    ("σ(SHW)", "P·σ(SHW)", "σ(S′H′W)"),
]


def proof_step(settings: Settings) -> Spec:
    step, order = int(settings[PROOF_STEP]) - 1, _order(settings)
    P, (old, new) = permutation_matrix(order), _three_headings(settings)
    original = _ingredients(THREE.graph, THREE_H)[step]
    afresh = _ingredients(THREE.graph.renumbered(order), THREE_H[order])[step]
    square = original.shape[0] == original.shape[1]
    moved = P @ original @ P.T if square else P @ original
    titles = PROOF_TITLES[step]
    items = [
        grid(titles[0], original, old, old if square else None),
        "→",
        grid(titles[1], moved, new, new if square else None),
        "=" if torch.allclose(moved, afresh) else "≠",
        grid(titles[2], afresh, new, new if square else None),
    ]
    caption = _("First the original, then reordered, then computed afresh after renumbering.")
    return stage(
        [grids_view(items, caption=caption)],
        controls=[PROOF_STEP.control(), ORDER.control()],
        narrow=True,
    )


def invariance(settings: Settings) -> Spec:
    renumbered = Experiment.of(settings).only(1)
    tables: list[Spec] = []
    for experiment, title in [
        (replace(renumbered, shuffle=0, swaps=()), _("Original order")),
        (renumbered, _("Renumbered")),
    ]:
        output = experiment.frames().rows(experiment.order())
        total = Scaled(output.values.sum(dim=1, keepdim=True), output.exponents)
        rows = node_headings(experiment.example, experiment.order(), numbered=True)
        items = [
            grid("SH", experiment.axis.scaled(output), rows),
            "→",
            grid(_("sum of all rows"), experiment.axis.scaled(total), None, headings("1", "2")),
        ]
        tables.append(grids_view(items, experiment.size, title=title))
    return stage(tables, controls=numbering_controls(), narrow=True)
