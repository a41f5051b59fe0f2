"""The page on which students make their graph."""

from gcn_core.errors import N_
from gcn_lab.export.files import downloads_of
from gcn_lab.export.scene import Scene
from gcn_lab.lessons.playground import page as playground
from gcn_lab.own.editor import drawing_stage, on_own_graph, starter
from gcn_lab.own.store import take_file, take_link
from gcn_lab.own.upload import preview, upload_stage
from gcn_lab.runs.experiment import EXPERIMENT
from gcn_lab.state.common import GRAPH, MATRIX, OWN, ROUNDS
from gcn_lab.state.kinds import Settings
from gcn_lab.views.page import Figure, Page, still


def scene(settings: Settings) -> Scene:
    return playground.scene(on_own_graph(settings) | {MATRIX: "single"})


YOUR_GRAPH = Page(
    "your-graph",
    N_("Your graph"),
    {
        "drawing": Figure(drawing_stage, reads=EXPERIMENT, slides=(ROUNDS,)),
        "upload": still(upload_stage),
    },
    overrides={GRAPH: OWN},
    actions=downloads_of(scene)
    | {"take-file": take_file, "take-link": take_link, "preview": preview},
    needs_server=True,
    starter=starter,
)
