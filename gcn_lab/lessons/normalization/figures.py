"""Normalization: making a junction with ten roads comparable to one with two."""

from functools import cache

import torch

from gcn_core.errors import N_
from gcn_core.examples.gallery import gallery_example
from gcn_core.layers import layer
from gcn_core.normalization import Aggregation
from gcn_core.numerics.sparse import row_sums
from gcn_lab.lessons.worked import (
    THREE,
    THREE_NODES,
    VILLAGE,
    VILLAGE_H,
    VILLAGE_NODES,
    W,
    village_experiment,
)
from gcn_lab.runs.experiment import Experiment
from gcn_lab.runs.frames import Axis
from gcn_lab.state.common import FEATURES, GRAPH, NORMALIZATION, ROUNDS, SELF_LOOPS, ZOOM
from gcn_lab.state.kinds import Settings, Spec, Values, Whole
from gcn_lab.state.language import _
from gcn_lab.state.numerals import decimals
from gcn_lab.views.arithmetic import arithmetic_view
from gcn_lab.views.controls import (
    THREE_NORMALIZATIONS,
    normalization_controls,
    rounds_slider,
    slider,
)
from gcn_lab.views.drawing import entries
from gcn_lab.views.grids import grid, grids_view
from gcn_lab.views.matrices import matrix_view
from gcn_lab.views.pictures import graph_view, plain_graph_view, scatter_view, steady_range
from gcn_lab.views.remarks import note_view, remark_view
from gcn_lab.views.stage import ALWAYS, Preset, stage

ROW = Whole("row", N_("Row"), 1, VILLAGE.graph.num_nodes - 1)
JUNCTION = Whole("junction", N_("Node"), 10, gallery_example("roads").graph.num_nodes - 1)
MOMENT = Whole("moment", N_("Step"), 0, 3)
SETTINGS = (JUNCTION, ROW, MOMENT)
RECEIVER = 3  # D, the village’s busiest junction
DEFAULTS: Values = {GRAPH: "roads"}


@cache
def quoted() -> dict[str, object]:
    S = Aggregation().matrix(THREE.graph)
    club = row_sums(Aggregation().matrix(gallery_example("karate").graph))
    roads = Aggregation().matrix(gallery_example("roads").graph).to_dense()
    return {
        "end_row": decimals(row_sums(S)[0].item()),
        "middle_row": decimals(row_sums(S)[1].item()),
        "club_low": f"{club.min():.2f}",
        "club_high": f"{club.max():.2f}",
        "from_hub": decimals(roads[10, 0].item()),
        "from_quiet": decimals(roads[10, 11].item()),
    }


def ten_roads_and_two() -> Spec:
    summing = Settings({GRAPH: "roads", FEATURES: "equal", NORMALIZATION: "sum", SELF_LOOPS: False})
    before, after = (Experiment.of(summing).only(k) for k in (0, 1))
    shared: Spec = {"range": (0, 10), "palette": "sequential", "picks": None, "caption": ""}
    pictures = [
        graph_view(run, values=run.frames().in_units_of(0)[0], power=0, title=title, **shared)
        for run, title in [(before, _("Before")), (after, _("After one round of adding up"))]
    ]
    return stage(pictures, height=300, narrow=True)


def self_loops_and_degrees() -> Spec:
    graph, looped = THREE.graph, Aggregation("sum")
    steps = [
        grid("A", graph.adjacency().to_dense(), THREE_NODES, THREE_NODES),
        "→",
        grid("Ã = A + I", looped.adjacency(graph).to_dense(), THREE_NODES, THREE_NODES),
        "→",
        grid(_("degree"), looped.degrees(graph)[:, None], THREE_NODES, symbol="d"),
    ]
    picture = plain_graph_view(THREE, entries=entries(THREE, looped), degrees=looped.degrees(graph))
    return stage([picture, grids_view(steps, grow=9)], height=150, narrow=True)


def side_by_side(settings: Settings) -> Spec:
    runs = [Experiment.of(settings).using(kind) for kind in THREE_NORMALIZATIONS]
    titles = [_(NORMALIZATION.options[kind]) for kind in THREE_NORMALIZATIONS]
    shared = steady_range(*(run.frames() for run in runs[1:]))
    presets = [
        Preset(
            _("Start all equal"),
            {FEATURES: "equal"},
            _(
                "The mean leaves equal features equal. "
                "Symmetric about doubles the hub, and sum makes it 11."
            ),
        ),
        Preset(
            _("Run 12 rounds"),
            {ROUNDS: 12},
            _("Sum has left the chart. The other two stay the size that they started at."),
            stands=(12, None),
        ),
        Preset(
            _("Try a ring"),
            {GRAPH: "ring", ROUNDS: 2},
            _("Every node has the same degree here, so the mean and symmetric agree exactly."),
            stands=ALWAYS,
        ),
    ]
    named = list(zip(runs, titles, strict=True))
    return stage(
        [graph_view(run, title=title, caption="", picks=None) for run, title in named],
        [
            scatter_view(run, title="", stackedTitle=title, caption="", range=shared, picks=None)
            for run, title in named
        ],
        [remark_view(runs[0])],
        controls=[GRAPH.control(), FEATURES.control(), SELF_LOOPS.control(), ZOOM.control()],
        slider=rounds_slider(runs[0]),
        presets=presets,
        height=225,
    )


def both_ends() -> Spec:
    """Always on the city roads, since the text names their junctions."""
    first_round = Experiment.of(Settings({GRAPH: "roads"})).only(1)
    runs = {
        _(NORMALIZATION.options[kind]): first_round.using(kind) for kind in ("mean", "symmetric")
    }
    return stage(
        [
            graph_view(run, title=title, tags="none", picks=JUNCTION.name)
            for title, run in runs.items()
        ],
        *(
            [arithmetic_view(run) | {"title": title, "picks": JUNCTION.name}]
            for title, run in runs.items()
        ),
        height=270,
        narrow=True,
    )


def slow_round() -> Spec:
    """One node's row of SH, for feature 1: its messages leave, are scaled, and are added up."""
    rule, cars = Aggregation(), VILLAGE_H[:, 0]
    S = rule.matrix(VILLAGE.graph).to_dense()
    senders: list[int] = S[RECEIVER].nonzero().flatten().tolist()
    weights, sent = S[RECEIVER, senders].tolist(), cars[senders].tolist()
    scaled = [decimals(w * value) for w, value in zip(weights, sent, strict=True)]
    products = [
        f"{decimals(w, 3)} × {decimals(value)}" for w, value in zip(weights, sent, strict=True)
    ]
    after = cars.clone()
    after[RECEIVER] = S[RECEIVER] @ cars
    whole, silent = [1] * len(senders), [""] * len(senders)
    ends = [(sender, RECEIVER) for sender in senders]
    packets = [
        {"ends": ends, "along": along, "weights": sizes, "texts": texts}
        for along, sizes, texts in [
            (0, whole, silent),
            (0.4, whole, list(map(decimals, sent))),
            (0.5, weights, products),
            (1, weights, silent),
        ]
    ]
    story = [
        _("Each junction holds its number of cars. What will @D hold after one round?"),
        _("Its four neighbours send a copy of their number. So does @D, along its loop."),
        _("Each copy is multiplied by its edge’s weight. The dot’s area shrinks to match."),
        _(
            "@D adds up what arrives: {terms} ≈ {total}. Every other junction does the same.",
            terms=" + ".join(scaled),
            total=decimals(after[RECEIVER].item()),
        ),
    ]
    axis = Axis(MOMENT.name, tuple(map(str, range(len(story)))))
    picture = plain_graph_view(
        VILLAGE,
        values=axis.by(torch.stack([cars, cars, cars, after])),
        tags=axis.by(["values", "none", "none", "values"]),
        entries=entries(VILLAGE, rule),
        degrees=rule.degrees(VILLAGE.graph),
        packets=axis.by(packets),
    )
    names = [_("hold"), _("send"), _("scale"), _("add")]
    return stage(
        [note_view(axis.by(story), lines=1, namesNodes=True)],
        [picture],
        slider=slider(axis, _(MOMENT.label), axis.values) | {"pace": 2200, "names": names},
        height=340,
        slim=True,
    )


def row_by_row() -> Spec:
    axis = Axis(ROW.name, tuple(map(str, range(VILLAGE.graph.num_nodes))))
    S = Aggregation().matrix(VILLAGE.graph)
    steps = [
        grid("S", S.to_dense(), VILLAGE_NODES, VILLAGE_NODES),
        "×",
        grid("H", VILLAGE_H, VILLAGE_NODES, quiet=True),
        "=",
        grid("SH", S @ VILLAGE_H, VILLAGE_NODES),
        "→ ×",  # with × alone, it would say that S × H = SH × W
        grid("W", W),
        "→",
        grid("ReLU(SHW)", layer(S, VILLAGE_H, W, "relu"), VILLAGE_NODES),
    ]
    return stage(
        [grids_view(steps, focus=axis.by([{"row": i} for i in range(len(VILLAGE_H))]))],
        [arithmetic_view(village_experiment({})) | {"picks": ROW.name}],
        narrow=True,
        slider=slider(axis, _(ROW.label), axis.values)
        | {"pace": 1600, "names": VILLAGE.graph.labels},
    )


def row_sums_figure(settings: Settings) -> Spec:
    experiment = Experiment.of(settings).only(1)
    presets = [
        Preset(_("Karate club"), {GRAPH: "karate"}, _("The two leaders’ rows sum to far above 1.")),
        Preset(_("Ring"), {GRAPH: "ring"}, _("All degrees are equal, so every row sums to 1.")),
        Preset(
            _("Row mean"),
            {NORMALIZATION: "mean"},
            _("With loops, the mean’s rows always sum to 1. Its matrix is no longer symmetric."),
        ),
    ]
    return stage(
        [graph_view(experiment, tags="none"), matrix_view(experiment, powers=False, grow=3)],
        controls=[GRAPH.control(), *normalization_controls(settings, *THREE_NORMALIZATIONS)],
        presets=presets,
        height=350,
        narrow=True,
    )
