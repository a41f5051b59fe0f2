"""Accuracy as the share of edges inside a class falls: after one round, and with a self-weight."""

from functools import cache

import torch
from torch import Tensor

from gcn_core.errors import N_
from gcn_core.examples.example import Example
from gcn_core.examples.gallery import communities, gallery_example
from gcn_core.homophily import DEGREE, EDGES, NODES, RADII, Mixtures
from gcn_core.separation import nearest_centres
from gcn_lab.runs.frames import Axis
from gcn_lab.state.kinds import Choice, Settings, Spec
from gcn_lab.state.language import _
from gcn_lab.state.numerals import decimals, percent
from gcn_lab.views.classes import classes_view
from gcn_lab.views.controls import slider
from gcn_lab.views.drawing import drawing
from gcn_lab.views.payload import Fixed
from gcn_lab.views.plots import chart_view, series
from gcn_lab.views.remarks import note_view
from gcn_lab.views.stage import ALWAYS, Preset, stage

PERCENTS = tuple(range(100, -1, -5))
SHARES = tuple(each / 100 for each in PERCENTS)
DRAWS = 20
ALIKE = Choice("alike", N_("Edges inside a class"), "100", {str(n): f"{n}%" for n in PERCENTS})
CLASSES = Choice("classes", N_("Classes"), "2", {str(count): str(count) for count in RADII})
AXIS = Axis(ALIKE.name, tuple(ALIKE.options))
CURVES = ((N_("features alone"), "$muted"), ("GCN", "$highlight"), (N_("self-weight"), "$accent"))


@cache
def mean_accuracies(classes: int) -> Tensor:
    """A row for each of CURVES, and a column for each of SHARES."""
    draws = [Mixtures.drawn(classes, SHARES, seed).accuracies() for seed in range(DRAWS)]
    return torch.stack(draws).mean(dim=0)


@cache
def shown(classes: int) -> tuple[Mixtures, Example]:
    """The first draw, and a disc of places for each class."""
    return Mixtures.drawn(classes, SHARES, 0), communities(classes, NODES // classes)


def _names(classes: int) -> list[str]:
    return [_("class {number}", number=number + 1) for number in range(classes)]


def _nodes(example: Example, edges: Tensor | None = None) -> Fixed:
    places = example.positions.flip(1) if example.num_groups == 2 else example.positions
    none = example.graph.edges[:0]
    return Fixed(
        drawing(example).value | {"positions": places, "edges": none if edges is None else edges}
    )


def _scatter(example: Example, frames: Tensor, title: str, labels: tuple[str, str]) -> Spec:
    reach = frames.abs().amax(dim=(0, 1)).mul(1.05).tolist()
    return {
        "view": "scatter",
        "title": title,
        "drawing": _nodes(example),
        "values": AXIS.by(frames.round(decimals=2)),
        "power": 0,
        "range": [(-far, far) for far in reach],
        "labels": labels,
        "groups": _names(example.num_groups),
        "shows": "H",
        "basis": 260,
    }


def _chart(classes: int, curves: int) -> Spec:
    """The last of the curves is traced as the slider moves."""
    x, accuracies = torch.tensor(PERCENTS), 100 * mean_accuracies(classes)[:curves]
    so_far = [slice(i + 1) for i in range(len(x))]
    marks = [
        series("line", x, y, name=_(name), colour=colour, dashed=colour == "$muted")
        for y, (name, colour) in zip(accuracies, CURVES, strict=False)
    ]
    traced = {
        "x": AXIS.by([x[k] for k in so_far]),
        "y": AXIS.by([accuracies[-1, k] for k in so_far]),
    }
    marks[-1] |= traced
    chart = {
        "series": [*marks, series("dots", **traced, colour=marks[-1]["colour"])],
        "x": (102, -2),
        "y": (100 / classes, 102),
        "xLabel": _("edges inside a class (%)"),
        "yLabel": _("accuracy (%)"),
    }
    return chart_view(
        _("Accuracy"), chart, caption=_("mean of {count} graphs", count=DRAWS), basis=300
    )


def _slider() -> Spec:
    return slider(AXIS, _(ALIKE.label), AXIS.values[::5]) | {"names": list(ALIKE.options.values())}


def u_curve(settings: Settings) -> Spec:
    classes = int(settings[CLASSES])
    (mixtures, example), (alone, blended, _own) = shown(classes), mean_accuracies(classes)
    after = mixtures.aggregated("gcn")
    graph = classes_view(
        example,
        mixtures.classes[:0],
        _names(classes),
        title=_("Graph"),
        caption=_("colour: predicted class"),
        drawing=AXIS.by([_nodes(example, edges) for edges in mixtures.edges]),
        classes=AXIS.by(nearest_centres(after, mixtures.classes)),
        basis=320,
    )
    story = [
        _(
            "On average, {after} are right after one round, and {alone} without the graph.",
            after=percent(share),
            alone=percent(alone[0].item()),
        )
        for share in blended.tolist()
    ]
    presets = [
        Preset(
            _("Drown the signal"),
            {ALIKE: "45"},
            _("The classes lie on top of each other. The round has done worse than nothing."),
        ),
        Preset(
            _("Make every neighbour differ"),
            {ALIKE: "0"},
            _("The classes are apart again, but they have changed sides."),
        ),
        Preset(
            _("Try five classes"),
            {CLASSES: "5", ALIKE: "0"},
            _("“Not my class” now leaves four others, so the curve hardly comes back."),
            stands=ALWAYS,
        ),
    ]
    labels = _("feature 1"), _("feature 2")
    return stage(
        [graph, _scatter(example, after, _("After one round"), labels), _chart(classes, 2)],
        [note_view(AXIS.by(story), lines=1)],
        controls=[CLASSES.control()],
        slider=_slider(),
        presets=presets,
        height=310,
    )


def fitted_weights() -> Tensor:
    """With two classes: what the fit multiplies a node's own feature 1 by, and its neighbours'."""
    mixtures = shown(2)[0]
    both, sides = mixtures.side_by_side(), 1 - 2 * mixtures.classes.double()
    weights: Tensor = torch.linalg.pinv(both - both.mean(dim=1, keepdim=True)) @ sides
    return weights[:, ::2]


def self_weight(settings: Settings) -> Spec:
    classes = int(settings[CLASSES])
    mixtures, example = shown(classes)
    story = [
        _(
            "With a self-weight, {own} are right. The GCN gets {after}.",
            own=percent(own),
            after=percent(after),
        )
        for _alone, after, own in mean_accuracies(classes).T.tolist()
    ]
    weights = [
        _(
            "On this graph, the fit gives the node’s own feature the weight {own}, "
            "and the neighbours’ mean {heard}.",
            own=decimals(own),
            heard=decimals(heard),
        )
        for own, heard in fitted_weights().tolist()
    ]
    labels = _("its own feature 1"), _("its neighbours’ mean")
    apart = _scatter(example, mixtures.side_by_side()[..., ::2], _("Kept apart"), labels)
    return stage(
        [apart, _chart(classes, 3)],
        [note_view(AXIS.by(story), lines=1)],
        *([[note_view(AXIS.by(weights), lines=1)]] if classes == 2 else []),
        controls=[CLASSES.control()],
        slider=_slider(),
        height=310,
        narrow=True,
    )


@cache
def quoted() -> dict[str, object]:
    two, five = mean_accuracies(2), mean_accuracies(5)
    lowest, half = int(two[1].argmin()), PERCENTS.index(50)
    shares = {
        "alone": two[0, 0],
        "all_alike": two[1, 0],
        "lowest": two[1, lowest],
        "none_alike": two[1, -1],
        "five_alone": five[0, 0],
        "five_none_alike": five[1, -1],
        "rescued_lowest": two[2].min(),
        "five_rescued": five[2, -1],
    }
    weights, club = fitted_weights(), gallery_example("karate")
    inside = torch.eq(*club.groups[club.graph.edges].T)
    return {name: percent(share.item()) for name, share in shares.items()} | {
        "nodes": NODES,
        "edges": f"{EDGES:,}",
        "degree": DEGREE,
        "centre": RADII[2],
        "draws": DRAWS,
        "lowest_at": f"{PERCENTS[lowest]}%",
        "club_inside": int(inside.sum()),
        "club_edges": len(inside),
        "club_share": percent(inside.double().mean().item()),
        **{
            f"heard_{name}": decimals(weights[at, 1].item())
            for name, at in (("all", 0), ("half", half), ("none", -1))
        },
    }
