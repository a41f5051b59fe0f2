"""The static site's pages and figures: the served ones, but for those that need a server."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from gcn_core.examples.gallery import GALLERY, gallery_example
from gcn_core.training.recipe import Recipe
from gcn_core.training.sources import DATASETS, load_dataset
from gcn_core.training.trainer import train
from gcn_lab.export.files import folded_section
from gcn_lab.lessons.blind_spots import neighbourhoods as bags
from gcn_lab.lessons.training import depth_study
from gcn_lab.lessons.training.presets import presets
from gcn_lab.lessons.training.stored import stored_file
from gcn_lab.present.library import READY
from gcn_lab.present.page import LECTURE
from gcn_lab.publish.bank import BANK, keyed_question
from gcn_lab.quiz.settings import LEVEL, MODE, TOPICS
from gcn_lab.shell import outline
from gcn_lab.state.common import FEATURES, GRAPH, OWN
from gcn_lab.state.kinds import Settings, Spec
from gcn_lab.state.language import _
from gcn_lab.training.data import DATA
from gcn_lab.training.figure import run_figure
from gcn_lab.training.record import Record
from gcn_lab.training.settings import LAYERS, MODEL
from gcn_lab.views.remarks import note_view

MOST_NODES = 40  # Sᵏ grows with the square of it. A page's own choice of graph may be larger.
MOST_OF_A_KIND = 2  # neighbours in a bag
STORED_DEPTHS = ("2", "8", "32")
SERVER_ONLY = ("class-link", "quiz-files", "course-bank", "marking", "own-lecture", "your-rooms")

# Of a control's options, the only ones that are built.
ONLY: Mapping[str, Sequence[str]] = {
    GRAPH.name: [name for name in GALLERY if gallery_example(name).graph.num_nodes <= MOST_NODES],
    FEATURES.name: [name for name in FEATURES.options if name != OWN],
    DATA.name: [name for name in DATASETS if stored_file(name).exists()],
    MODEL.name: ("mlp", "gcn", "jk-concat"),
    MODE.name: ("practise", "due", "progress"),
    LECTURE.name: (LECTURE.default, *READY),
}
_BAGS = [
    "".join(kind * count for kind, count in zip(bags.KINDS, counts, strict=True))
    for counts in product(range(MOST_OF_A_KIND + 1), repeat=len(bags.KINDS))
]
# The values of settings that no control sets.
UNLISTED: Mapping[str, Mapping[str, Sequence[str]]] = {
    "blind-spots": {bags.FIRST.name: _BAGS, bags.SECOND.name: _BAGS},
    "present": {LECTURE.name: ONLY[LECTURE.name]},
}


@cache
def _trained(recipe: Recipe) -> Record:
    epochs = train(load_dataset(DATA.default), recipe, snapshots=True)
    return Record(DATA.default, recipe, tuple(epochs))


def stored_run(settings: Settings) -> Spec:
    record = _trained(Recipe(model=settings[MODEL], layers=settings[LAYERS]))
    shown = run_figure(load_dataset(record.data), record)
    about = _(
        "A stored run, not a live one: {details}. Press ▶ to replay it.", details=record.details()
    )
    depths = {"options": [(depth, depth) for depth in STORED_DEPTHS], "offered": STORED_DEPTHS}
    return shown | {
        "rows": [*shown["rows"], [note_view(about, lines=1)]],
        "controls": [
            c | {"kind": "segments"} for c in (MODEL.control(), LAYERS.control() | depths)
        ],
        "presets": [preset.spec() for preset in presets()],
    }


def stored_point(settings: Settings) -> Spec:
    shown = depth_study.one_point(settings)
    shown["tool"]["words"].pop("again")
    return shown


def small_bags(settings: Settings) -> Spec:
    shown = bags.builder(settings)
    for view in shown["rows"][0]:
        view["most"] = MOST_OF_A_KIND
    return shown


def stored_downloads(_settings: Settings) -> Spec:
    shown = folded_section()
    code = _("Code that runs by itself, with the settings that this page opens with:")
    shown["tool"]["words"]["code"] = code
    return shown


_CHANGES: Mapping[str, Mapping[str, Any]] = {
    "training": {"build": stored_run, "reads": (MODEL, LAYERS)},
    "study-point": {"build": stored_point},
    "bags": {"build": small_bags},
    "downloads": {"build": stored_downloads},
    "quiz": {"reads": (MODE, TOPICS, LEVEL)},
    BANK: {"build": keyed_question},
}
_OFFERED = {
    name: (page.slug, replace(figure, **_CHANGES.get(name, {})))
    for name, (page, figure) in outline.FIGURES.items()
    if not page.needs_server and name not in SERVER_ONLY
}
PAGES = {
    slug: replace(page, figures={n: _OFFERED[n][1] for n in page.figures if n in _OFFERED})
    for slug, page in outline.PAGES.items()
    if not page.needs_server
}
FIGURES = {name: (PAGES[slug], figure) for name, (slug, figure) in _OFFERED.items()}
