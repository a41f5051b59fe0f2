"""The playground and the home page, whose figures draw on every lesson."""

from gcn_core.errors import N_
from gcn_lab.export.files import Offer, downloads, scene_offer
from gcn_lab.export.layers import layers_offer
from gcn_lab.export.scene import Run, Scene
from gcn_lab.lessons.playground import figures
from gcn_lab.runs.experiment import EXPERIMENT, Experiment
from gcn_lab.runs.other_layers import CONV, OtherLayers, with_layer
from gcn_lab.runs.treatment import REMEDY
from gcn_lab.state.common import FEATURES, MATRIX, MISTAKE, NODE, NORMALIZATION, ROUNDS
from gcn_lab.state.kinds import Settings
from gcn_lab.views.page import Figure, Page

FIGURES = {
    "playground": Figure(
        figures.full_stage,
        N_("Playground"),
        (*EXPERIMENT, MISTAKE, NODE, *figures.EXTRA),
        (ROUNDS,),
        {NODE: (figures.VIEW, "reach")} | dict.fromkeys(figures.GCN_ONLY, (CONV, "gcn")),
        off_slide=(2,),
    ),
}


def scene(settings: Settings) -> Scene:
    experiment, remedy = Experiment.of(settings), settings[REMEDY]
    if remedy in NORMALIZATION.options:
        experiment, remedy = experiment.using(remedy), "none"
    run = Run(experiment.aggregation.kind, remedy)
    renumbered = bool(experiment.shuffle or experiment.swaps)
    return Scene(
        settings,
        experiment,
        (run,),
        ("routes",) if renumbered and settings[MISTAKE] != "none" else (),
        reaches_infinity=run.join is None,
        shows_power=settings[figures.VIEW] == "matrix" and settings[MATRIX] == "power",
    )


def offer(settings: Settings) -> Offer:
    run = with_layer(Experiment.of(settings), settings[CONV])
    if isinstance(run, OtherLayers):
        return layers_offer(settings, {run.conv: run})
    return scene_offer(scene(settings))


PLAYGROUND = Page(
    "playground",
    N_("Playground"),
    FIGURES,
    (*figures.EXTRA, figures.SWAPPING),
    actions=downloads(offer),
)
HOME = Page(
    "home",
    N_("Home"),
    {"teaser": Figure(figures.teaser, reads=EXPERIMENT, slides=(ROUNDS,))},
    overrides={FEATURES: "group", ROUNDS: 0},
)
