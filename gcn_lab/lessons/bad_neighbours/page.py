"""The lesson's figures by name, and what each reads."""

from functools import cache

import torch

from gcn_core.errors import N_
from gcn_lab.export.files import downloads_of
from gcn_lab.export.scene import Scene, single_run
from gcn_lab.lessons.bad_neighbours import bottleneck, mixing
from gcn_lab.lessons.bad_neighbours.bottleneck import BRIDGES
from gcn_lab.lessons.bad_neighbours.mixing import ALIKE, CLASSES
from gcn_lab.state.common import ROUNDS
from gcn_lab.state.kinds import Settings
from gcn_lab.views import network
from gcn_lab.views.page import Figure, Page
from gcn_lab.views.thumbnails import GROUP_COLOURS, PALE, curves, thumbnail

FIGURES = {
    "u-curve": Figure(mixing.u_curve, N_("When neighbours differ"), (CLASSES,)),
    "self-weight": Figure(mixing.self_weight, N_("A weight for the node itself"), (CLASSES,)),
    "bottleneck": Figure(bottleneck.bottleneck, N_("A bottleneck"), (BRIDGES,), (ROUNDS,)),
}


def scene(settings: Settings) -> Scene:
    only_rounds = Settings({ROUNDS: settings[ROUNDS]})
    return single_run(only_rounds, bottleneck.lit_at_a(int(settings[BRIDGES])))


@cache
def picture() -> str:
    """From one draw, which the home page can afford."""
    accuracies = mixing.shown(2)[0].accuracies()
    colours = (PALE, *GROUP_COLOURS[:2])
    return thumbnail(curves(-torch.tensor(mixing.SHARES).double(), accuracies, colours))


PAGE = Page(
    "bad-neighbours",
    N_("Bad neighbours"),
    FIGURES,
    (ALIKE, CLASSES, BRIDGES),
    {ROUNDS: 0},
    downloads_of(scene),
    exported="bottleneck",
    quoted=lambda: mixing.quoted() | bottleneck.quoted(),
    thumbnail=picture,
    steps=network.ROUNDS_ALONE,
)
