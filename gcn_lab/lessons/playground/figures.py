"""The stages of the two pages that are not lessons: the playground and the home page."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from gcn_core.errors import N_
from gcn_lab.lessons.blind_spots import figures as blind_spots
from gcn_lab.lessons.reach import figures as reach
from gcn_lab.lessons.remedies.figures import treated_scatter
from gcn_lab.lessons.spectrum import figures as spectrum
from gcn_lab.runs.experiment import Experiment
from gcn_lab.runs.treatment import ALPHA, REMEDY, Treatment
from gcn_lab.state.common import (
    ACTIVATION,
    FEATURES,
    GRAPH,
    MISTAKE,
    NODE,
    NORMALIZATION,
    SEED,
    SWAPS,
    WEIGHTS,
    ZOOM,
    P,
    titles,
)
from gcn_lab.state.kinds import Choice, Settings, Spec, Switch
from gcn_lab.state.language import _
from gcn_lab.views.arithmetic import arithmetic_view
from gcn_lab.views.controls import (
    THREE_NORMALIZATIONS,
    normalization_controls,
    numbering_controls,
    rounds_slider,
)
from gcn_lab.views.formulas import experiment_formula
from gcn_lab.views.limits import distance_view, groups_view, limit_marks
from gcn_lab.views.matrices import matrix_view
from gcn_lab.views.pictures import graph_view, scatter_view
from gcn_lab.views.remarks import badge_view, note_view, remark_view
from gcn_lab.views.routes import failing_case_button
from gcn_lab.views.stage import stage


@dataclass(frozen=True)
class ThirdView:
    title: str
    build: Callable[[Experiment, Settings], Spec]


THIRD_VIEWS = {
    "matrix": ThirdView(N_("Matrix and row sums"), lambda run, _s: matrix_view(run)),
    "distance": ThirdView(N_("Distance to the limit"), lambda run, _s: distance_view(run)),
    "groups": ThirdView(N_("Tighten, then merge"), lambda run, _s: groups_view(run)),
    "reach": ThirdView(N_("Reach"), lambda run, s: reach.playground_view(run, s[NODE])),
    "spectrum": ThirdView(N_("Spectrum"), lambda run, _s: spectrum.playground_view(run)),
    "colours": ThirdView(N_("Colour refinement"), lambda run, _s: blind_spots.playground_view(run)),
}
VIEW = Choice("view", N_("Third picture"), "matrix", titles(THIRD_VIEWS), menu=True)
LIMIT = Switch("limit", N_("Mark the limit"), default=False)
SWAPPING = Switch("swapping", N_("Swap by hand"), default=False)  # only the browser reads it
EXTRA = (VIEW, LIMIT, REMEDY, ALPHA)


def full_stage(settings: Settings) -> Spec:
    treatment = Treatment.of(Experiment.of(settings), settings[REMEDY], settings[ALPHA])
    if treatment.join is None:
        treatment = replace(treatment, layers=treatment.layers.to_infinity())
    experiment, mistake = treatment.layers, settings[MISTAKE]
    marks = limit_marks(experiment) if settings[LIMIT] and not treatment.join else {}
    joined = treatment.frames() if treatment.join not in (None, "concat") else None
    replaced = _(
        "The remedy Re-weighted takes the place of the normalization. "
        "Set the remedy to None to choose another."
    )
    return stage(
        [
            graph_view(experiment, joined, swaps=SWAPS.name, swapping=SWAPPING.name),
            treated_scatter(treatment, **marks),
            THIRD_VIEWS[settings[VIEW]].build(experiment, settings) | {"grow": 1.6},
        ],
        [arithmetic_view(experiment)],
        [experiment_formula(experiment), badge_view(experiment, mistake)],
        [_jumping_note(treatment) or remark_view(experiment, mistake)],
        *([[note_view(replaced, lines=1)]] if _replaces_s(settings) else []),
        controls=_controls(settings),
        slider=rounds_slider(experiment),
        height=335,
    )


def _jumping_note(treatment: Treatment) -> Spec | None:
    text = _("The scatterplot joins all the layers so far. The sum above is the last layer alone.")
    return note_view(text) if treatment.join else None


def _replaces_s(settings: Settings) -> bool:
    """Only a link asks for such a remedy: here it is offered as a choice of S."""
    return settings[REMEDY] in NORMALIZATION.options


def _controls(settings: Settings) -> list[Spec]:
    remedies = [name for name in REMEDY.options if name not in NORMALIZATION.options]
    folded = [
        MISTAKE.control() | {"kind": "menu"},
        FEATURES.control(),
        WEIGHTS.control(),
        SEED.control(),
        ACTIVATION.control(),
        REMEDY.control(*remedies) | {"kind": "menu"},
        *([ALPHA.control()] if settings[REMEDY] == "restart" else []),
        VIEW.control(),
        LIMIT.control(),
        ZOOM.control(),
    ]
    return [
        GRAPH.control(),
        *([P.control()] if _replaces_s(settings) else normalization_controls(settings)),
        *numbering_controls(),
        SWAPPING.control(),
        *failing_case_button(settings),
        *(control | {"folded": True} for control in folded),
    ]


def teaser(settings: Settings) -> Spec:
    experiment = Experiment.of(settings)
    return stage(
        [graph_view(experiment, caption="", picks=None), scatter_view(experiment, picks=None)],
        [remark_view(experiment)],
        controls=[NORMALIZATION.control(*THREE_NORMALIZATIONS)],
        slider=rounds_slider(experiment, autoplay=True),
        height=300,
        narrow=True,
    )
