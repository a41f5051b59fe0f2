"""Message passing: a road map becomes A, and AH adds up the neighbours."""

import torch

from gcn_core.errors import N_
from gcn_core.layers import layer
from gcn_lab.lessons.worked import VILLAGE, VILLAGE_H, VILLAGE_NODES, W, in_brackets
from gcn_lab.runs.experiment import Experiment
from gcn_lab.runs.frames import Axis
from gcn_lab.state.common import FEATURES, GRAPH, NODE, NORMALIZATION, ROUNDS, SELF_LOOPS
from gcn_lab.state.kinds import Settings, Spec, Values, Whole
from gcn_lab.state.language import _
from gcn_lab.views.arithmetic import arithmetic_view
from gcn_lab.views.controls import rounds_slider, slider
from gcn_lab.views.grids import grid, grids_view, headings
from gcn_lab.views.pictures import graph_view, plain_graph_view, scatter_view
from gcn_lab.views.remarks import note_view, remark_view
from gcn_lab.views.stage import Preset, stage

A = VILLAGE.graph.adjacency().to_dense()
MESSAGES: list[list[int]] = A.nonzero().tolist()  # receiver, sender
MESSAGE = Whole("message", N_("Messages sent"), 0, len(MESSAGES))
SETTINGS = (MESSAGE,)
DEFAULTS: Values = {
    GRAPH: "village",
    FEATURES: "counts",
    NORMALIZATION: "sum",
    SELF_LOOPS: False,
    NODE: 1,
}


def quoted() -> dict[str, object]:
    H, sums = VILLAGE_H, A @ VILLAGE_H
    return {
        "messages": len(MESSAGES),
        "roads": VILLAGE.graph.num_edges,
        "h_b": in_brackets(H[1]),
        "h_c": in_brackets(H[2]),
        "h_d": in_brackets(H[3]),
        "sum_c": in_brackets(sums[2]),
        "sum_with_own": in_brackets(sums[2] + H[2]),
    }


def _traffic() -> Spec:
    return headings(_("cars"), _("bikes"))


def map_and_matrix() -> Spec:
    adjacency = grid("A", A, VILLAGE_NODES, VILLAGE_NODES)
    return stage([plain_graph_view(VILLAGE), grids_view([adjacency])], height=260, slim=True)


def map_and_features() -> Spec:
    picture = plain_graph_view(VILLAGE, values=VILLAGE_H, tags="rows")
    features = grid("H", VILLAGE_H, VILLAGE_NODES, _traffic())
    return stage([picture, grids_view([features])], height=260, slim=True)


def message_by_message() -> Spec:
    axis = Axis(MESSAGE.name, tuple(map(str, range(len(MESSAGES) + 1))))
    names = VILLAGE.graph.labels
    delivered = torch.zeros_like(A)
    totals, story = (
        [delivered @ VILLAGE_H],
        [_("Every inbox is empty. Press play, or step with ›.")],
    )
    for receiver, sender in MESSAGES:
        delivered[receiver, sender] = 1
        totals.append(delivered @ VILLAGE_H)
        story.append(
            _(
                "{sender} sends {message} to {receiver}. The total at {receiver} is now {total}.",
                sender=f"@{names[sender]}",
                receiver=f"@{names[receiver]}",
                message=in_brackets(VILLAGE_H[sender]),
                total=in_brackets(totals[-1][receiver]),
            )
        )
    focus = axis.by([None, *({"row": i, "column": j} for i, j in MESSAGES)])
    packets = [
        {"ends": [(j, i)], "along": 0.55, "weights": [0.6], "texts": [in_brackets(VILLAGE_H[j])]}
        for i, j in MESSAGES
    ]
    title = axis.by([_("so far")] * len(MESSAGES) + ["AH"])
    product = [
        grid("A", A, VILLAGE_NODES, VILLAGE_NODES),
        "×",
        grid("H", VILLAGE_H, VILLAGE_NODES, _traffic(), sends=True),
        "→",
        grid(title, axis.by(torch.stack(totals)), VILLAGE_NODES, _traffic(), symbol="H"),
    ]
    return stage(
        [note_view(axis.by(story), lines=1, namesNodes=True)],
        [
            plain_graph_view(
                VILLAGE,
                values=VILLAGE_H,
                tags="rows",
                focus=focus,
                packets=axis.by([None, *packets]),
            ),
            grids_view(product, focus=focus, grow=5),
        ],
        slider=slider(axis, _(MESSAGE.label), axis.values) | {"pace": 1400},
        height=270,
        narrow=True,
    )


def round_after_round(settings: Settings) -> Spec:
    experiment = Experiment.of(settings)
    presets = [
        Preset(
            _("Follow one rumour"),
            {FEATURES: "lit", SELF_LOOPS: True, ROUNDS: 0, NODE: 5},
            _(
                "Only @A knows it. Nobody should forget it, so here each node also hears itself. "
                "Step forward: @F is three roads away, and hears in round 3."
            ),
            stands=(0, 3),
        ),
        Preset(
            _("Count the roads"),
            {FEATURES: "equal", ROUNDS: 1, NODE: 3},
            _("Every junction sends 1, so after one round each holds its number of roads."),
        ),
        Preset(
            _("Keep going"),
            {ROUNDS: 12},
            _("The numbers run off the chart. The next lesson tames them."),
            stands=(12, None),
        ),
    ]
    return stage(
        [graph_view(experiment), scatter_view(experiment)],
        [arithmetic_view(experiment)],
        [remark_view(experiment)],
        controls=[GRAPH.control(), FEATURES.control(), SELF_LOOPS.control()],
        slider=rounds_slider(experiment),
        presets=presets,
        height=290,
        narrow=True,
    )


def weights_and_activation() -> Spec:
    new = headings(_("total"), _("gap"))
    steps = [
        grid("AH", A @ VILLAGE_H, VILLAGE_NODES, _traffic()),
        "×",
        grid("W", W, _traffic(), new),
        "=",
        grid("AHW", layer(A, VILLAGE_H, W), VILLAGE_NODES, new),
        "→",
        grid("ReLU(AHW)", layer(A, VILLAGE_H, W, "relu"), VILLAGE_NODES, new),
    ]
    return stage([grids_view(steps)], narrow=True)
