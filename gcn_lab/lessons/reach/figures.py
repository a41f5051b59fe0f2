"""Reach: how far a node in the core and a node on the fringe have heard after k rounds."""

import math
from functools import cache

import torch
from torch import Tensor

from gcn_core import reach
from gcn_core.errors import N_
from gcn_core.examples.gallery import gallery_example
from gcn_core.normalization import Aggregation
from gcn_lab.lessons.reach.numbers import (
    EVERY_ROUND,
    EXACT_RADII_UP_TO,
    RADII_SAMPLE,
    at_stops,
    crowd_and_route,
    half_radii,
    hops_from,
    influence_on,
    pair_curves,
)
from gcn_lab.runs.experiment import Experiment
from gcn_lab.runs.frames import Axis
from gcn_lab.state.common import GRAPH, INFINITY, LAST_ROUND, NODE, NORMALIZATION, ROUNDS, SEED
from gcn_lab.state.kinds import Choice, Node, Settings, Spec, Values, Whole
from gcn_lab.state.language import _
from gcn_lab.views.controls import normalization_controls, rounds_slider, slider
from gcn_lab.views.drawing import drawing, node_name
from gcn_lab.views.pictures import plain_graph_view
from gcn_lab.views.plots import curve, plot_axis, plot_view
from gcn_lab.views.remarks import note_view
from gcn_lab.views.stage import Preset, stage

CORE, TIP = 0, 29
OTHER = Node("other", N_("Second node"), TIP)
STEPS = Whole("steps", N_("Steps of the walk"), 8, 24)
WALKERS = Choice("walkers", N_("Walkers"), "100", {n: n for n in ("1", "10", "100", "10000")})
SETTINGS = (OTHER, STEPS, WALKERS)
DEFAULTS: Values = {GRAPH: "core-fringe", NORMALIZATION: "mean", NODE: CORE, ROUNDS: 3}
WALK = Aggregation("mean")


@cache
def quoted() -> dict[str, object]:
    example = gallery_example(DEFAULTS[GRAPH])
    core, tip, same_nodes, same_weights = pair_curves(example, WALK, CORE, TIP)
    full, radii = int((same_nodes < 1).sum()), half_radii(example)
    return {
        "size": example.graph.num_nodes,
        "core_3": int(core[3]),
        **{f"tip_{k}": int(tip[k]) for k in (3, 6, 7, 8)},
        "full": full,
        "shared": f"{same_weights[full]:.0%}",
        "core_radius": int(radii[CORE]),
        "tip_radius": int(radii[TIP]),
    }


def _named(experiment: Experiment, node: int) -> str:
    return _("Node {name}", name=node_name(experiment.example, experiment.numbers(), node))


def _reach_view(experiment: Experiment, node: int, axis: Axis, radii: Tensor, rows: Tensor) -> Spec:
    last = experiment.size  # further than any node that can be reached
    return {
        "view": "reach",
        "drawing": drawing(experiment.example, experiment.numbers()),
        "source": node,
        "hops": hops_from(experiment.example, node).clamp(max=last + 1),
        "radius": axis.by(radii.clamp(max=last).tolist()),
        "values": axis.by(rows),
        "colour": "$0",
        "legend": _("influence"),
        "outside": _("not covered"),
    }


def playground_view(experiment: Experiment, node: int) -> Spec:
    """One node's coverage and influence under plain rounds of S, or why that is not this run."""
    if not experiment.is_plain:
        why = _("This picture of influence describes plain rounds only, with no W, σ or remedy.")
        return note_view(why, title=_("Reach"))
    radii, rows = at_stops(experiment, node)
    counts = reach.covered(hops_from(experiment.example, node), radii).sum(dim=1).tolist()
    captions = [
        _("covers {count} of {total} at k = {k}", count=count, total=experiment.size, k=name)
        for count, name in zip(counts, experiment.round_names(), strict=True)
    ]
    return _reach_view(experiment, node, experiment.axis, radii, rows) | {
        "title": _(
            "Reach of node {name}", name=node_name(experiment.example, experiment.numbers(), node)
        ),
        "caption": experiment.axis.by(captions),
        "picks": NODE.name,
    }


def _plots(experiment: Experiment, nodes: tuple[int, int]) -> list[Spec]:
    *counts, same_nodes, same_weights = pair_curves(
        experiment.example, experiment.aggregation, *nodes
    )
    shown = max(6, *(int(count.argmax()) + 3 for count in counts))
    coverage = [
        curve(_named(experiment, node), EVERY_ROUND[:shown], count[:shown], i, mode="lines+markers")
        for i, (node, count) in enumerate(zip(nodes, counts, strict=True))
    ]
    overlap = [
        curve(_("of coverage"), EVERY_ROUND[1:], same_nodes[1:], 2),
        curve(_("of influence"), EVERY_ROUND[1:], same_weights[1:], 4),
    ]
    radii = at_stops(experiment, nodes[0])[0].tolist()
    cursor = experiment.axis.by([k if k < math.inf else None for k in radii])
    doublings = [2**power for power in range(LAST_ROUND.bit_length())]
    return [
        plot_view(
            _("Coverage"),
            coverage,
            plot_axis(_("radius k"), range=(-0.3, shown - 0.7), dtick=1 + shown // 12),
            plot_axis(
                _("nodes covered"),
                range=(0, 1.08 * experiment.size),
                tickformat="d",
                dtick=math.ceil(experiment.size / 5),
            ),
            cursor,
        ),
        plot_view(
            _("Overlap"),
            overlap,
            plot_axis(_("radius k, on a log scale"), type="log", tickvals=doublings),
            plot_axis(_("in common"), range=(-0.04, 1.06), tickformat=".0%"),
            cursor,
        ),
    ]


def _overlap_note(experiment: Experiment, nodes: tuple[int, int]) -> Spec:
    (radii, first), (_radii, second) = (at_stops(experiment, node) for node in nodes)
    sets = [reach.covered(hops_from(experiment.example, node), radii) for node in nodes]
    notes = [
        _(
            "At k = {k} the two have {nodes:.0%} of their coverage in common, "
            "and {weights:.1%} of their influence.",
            k=name,
            nodes=same_nodes,
            weights=same_weights,
        )
        for name, same_nodes, same_weights in zip(
            experiment.round_names(),
            reach.coverage_overlap(*sets).tolist(),
            reach.influence_overlap(first, second).tolist(),
            strict=True,
        )
    ]
    if experiment.why_no_limit():
        notes[-1] = f"{_('Sᵏ has no limit on this graph.')} {notes[-1]}"
    return note_view(experiment.axis.by(notes), lines=1)


def two_nodes(settings: Settings) -> Spec:
    experiment = Experiment.of(settings).plain().to_infinity()
    nodes = settings[NODE], settings[OTHER]
    presets = [
        Preset(
            _("Touch the core"),
            {ROUNDS: 6},
            _("The tail’s tip has just reached the core. Step forward twice, and watch it jump."),
            stands=(6, 8),
        ),
        Preset(
            _("Cover everything"),
            {ROUNDS: quoted()["full"]},
            _("Both cover every node, yet each still listens mostly to its own surroundings."),
        ),
        Preset(
            _("Forget the start"),
            {ROUNDS: INFINITY},
            _("In the limit the two pictures agree, so the two nodes get the same output."),
        ),
    ]
    return stage(
        [
            playground_view(experiment, nodes[0]),
            playground_view(experiment, nodes[1]) | {"picks": OTHER.name, "colour": "$1"},
        ],
        _plots(experiment, nodes),
        [_overlap_note(experiment, nodes)],
        controls=[GRAPH.control(), *normalization_controls(settings)],
        slider=rounds_slider(experiment),
        presets=presets,
        height=225,
    )


def walkers(settings: Settings) -> Spec:
    experiment, node = Experiment.of(settings), settings[OTHER]
    steps = torch.arange(STEPS.high + 1)
    axis = Axis(STEPS.name, tuple(map(str, steps.tolist())))
    crowd, route = crowd_and_route(
        experiment.example, node, STEPS.high, int(settings[WALKERS]), settings[SEED]
    )
    exact = influence_on(experiment.example, WALK, node)[steps]
    shared = {"picks": OTHER.name, "colour": "$1"}
    simulated = _reach_view(experiment, node, axis, steps, crowd) | {
        "title": _("Simulated walkers"),
        "caption": _("the line follows one of them"),
        "legend": _("walkers"),
        "route": axis.by([route[: k + 1] for k in range(len(route))]),
    }
    computed = _reach_view(experiment, node, axis, steps, exact) | {
        "title": _("The start’s row of Sᵏ"),
        "caption": _("row mean, with self-loops"),
    }
    notes = [
        _("The two pictures overlap by {share:.1%}.", share=share)
        for share in reach.influence_overlap(crowd, exact).tolist()
    ]
    return stage(
        [simulated | shared, computed | shared],
        [note_view(axis.by(notes), lines=1)],
        controls=[WALKERS.control(), SEED.control()],
        slider=slider(axis, _(STEPS.label), axis.values[::4]),
        height=290,
    )


def radius_map(settings: Settings) -> Spec:
    experiment = Experiment.of(settings)
    radii = half_radii(experiment.example)
    caption = _("shown by colour; point at a node to read it")
    if experiment.size > EXACT_RADII_UP_TO:
        caption = _("estimated from {count} nodes of each component", count=RADII_SAMPLE)
    view = plain_graph_view(
        experiment.example,
        experiment.numbers(),
        title=_("Rounds needed to cover half of the node’s component"),
        caption=caption,
        values=radii,
        range=(0, max(1, int(radii.max()))),
        palette="sequential",
        legend="k",
        tags="values",
    )
    return stage([view], height=320, narrow=True)
